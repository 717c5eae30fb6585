typedef struct {
  int3 x;
} S;

void f(S *a, S *b) {
  S c = *a;
  *b = c;
}
