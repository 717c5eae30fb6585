package reduce.llvm.passes;

/** How strongly the failure's text points at a part. */
enum Suspicion {
  NONE(1),
  HOLDS_SUSPECT(5),
  NAMED(12);

  private final int weight;

  Suspicion(int weight) {
    this.weight = weight;
  }

  static Suspicion of(boolean holdsSuspect) {
    return holdsSuspect ? HOLDS_SUSPECT : NONE;
  }

  /** The share of the risk that all such parts have between them. */
  int weight() {
    return weight;
  }
}
