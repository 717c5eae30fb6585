typedef struct {
  int x[3];
} S;

void f(S *a, S *b) {
  S c = *a;
  *b = c;
}
