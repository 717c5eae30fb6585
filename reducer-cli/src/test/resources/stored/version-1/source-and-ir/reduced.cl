uint f(uint a, uint b) {
  return a + b < a ? ~0 : a + b;
}
