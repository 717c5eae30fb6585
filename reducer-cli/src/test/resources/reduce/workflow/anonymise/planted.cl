// WORD_1
#include "WORD_2.h"
#define WORD_3(WORD_4) (WORD_4 + 1) /* WORD_5 */
#pragma WORD_6
#ifdef WORD_7
#error WORD_8
#endif
typedef struct WORD_9 { int WORD_10; } WORD_11;
enum WORD_12 { WORD_13 };
constant char WORD_14[] = "WORD_15 WORD_16\nWORD_17";
int _WORD_18(int) __asm__("WORD_19");
__attribute__((annotate("WORD_20"))) kernel void WORD_21(global WORD_11 *WORD_22) {
  int WORD_23 = WORD_3(WORD_13) + _WORD_18(WORD_24);
WORD_25:
  printf("%dWORD_26", WORD_23);
  if (WORD_22->WORD_10) goto WORD_25;
}
