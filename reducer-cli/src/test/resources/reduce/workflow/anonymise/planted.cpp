/* WORD_1
   WORD_3 */
#include "WORD_2.h"
#define WORD_4 WORD_5 // WORD_6
namespace WORD_7 {
template <typename WORD_8> class WORD_9 { WORD_8 WORD_10; };
}
using WORD_11 = WORD_7::WORD_9<int>;
const char *WORD_12 = R"WORD_13(WORD_14
WORD_15)WORD_13";
[[deprecated("WORD_16")]] int WORD_17(int __WORD_18) {
  asm("WORD_19");
  auto WORD_20 = [] { return 1_WORD_21; };
WORD_22: goto WORD_22;
}
