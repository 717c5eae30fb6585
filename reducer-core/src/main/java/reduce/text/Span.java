package reduce.text;

/** The tokens from one position up to, and without, another. */
record Span(int from, int to) {
  static Span at(int position) {
    return new Span(position, position + 1);
  }

  int length() {
    return to - from;
  }
}
