package reduce.oracles.spi;

/**
 * What a tool's output says of a failure, with all that varies taken out.
 *
 * @param kind the shape of the failure
 * @param detail the words that hold still
 * @param location the path and line in the tool's source, or empty
 */
public record Complaint(String kind, String detail, String location) {
  /** A complaint with no location. */
  public Complaint(String kind, String detail) {
    this(kind, detail, "");
  }
}
