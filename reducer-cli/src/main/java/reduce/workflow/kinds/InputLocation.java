package reduce.workflow.kinds;

/**
 * Where the user has an input, or the source that it was compiled from.
 *
 * @param file as the user calls it, or an archive's entry; empty if the input is not the user's
 * @param firstLine where the input starts, if it was cut out of a longer text; else 0
 */
public record InputLocation(String file, int firstLine) {
  /** For an input that was made on the way. */
  public static final InputLocation NONE = new InputLocation("", 0);
}
