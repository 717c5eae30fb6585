package reduce.opencl.edit;

/** An immutable file of OpenCL C. It is opaque, and {@code OpenClC} takes only those it made. */
public abstract class Source {
  /** Not for use outside this library. */
  protected Source() {}

  /** The file's text. */
  @Override
  public abstract String toString();
}
