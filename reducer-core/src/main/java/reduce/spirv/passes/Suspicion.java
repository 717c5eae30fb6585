package reduce.spirv.passes;

/** How strongly the failure's text points at a part. */
public enum Suspicion {
  NONE(1),
  ALIKE(3),
  NAMED(6);

  private final int weight;

  Suspicion(int weight) {
    this.weight = weight;
  }

  /** The share of the risk that all such parts have between them. */
  int weight() {
    return weight;
  }
}
