package reduce.opencl.edit;

/** What an edit does to a source. It is opaque, and {@code OpenClC} takes only those it listed. */
public abstract class Rewrite {
  /** Not for use outside this library. */
  protected Rewrite() {}
}
