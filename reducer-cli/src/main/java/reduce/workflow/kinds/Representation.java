package reduce.workflow.kinds;

import reduce.oracles.Encoder;

/**
 * A way to hold an input while it shrinks, and to hand it to the tool.
 *
 * @param name tells it from the input's other forms
 * @param quick encodes candidates
 * @param exact encodes a result as its reader will, and in the same way whatever the machine
 * @param isBinary whether the tool gets the kind's binary form
 * @param isTrusted whether to spare the call on the whole of it, since that is dear and the first
 *     accepted candidate proves as much
 * @param drawback what the user should know if this form has to be used, or empty
 */
public record Representation(
    String name,
    Document<?> document,
    Encoder quick,
    Encoder exact,
    boolean isBinary,
    boolean isTrusted,
    String drawback) {
  /** A form whose text goes to the tool as it is. */
  public static Representation plain(String name, Document<?> document, String drawback) {
    return new Representation(name, document, Encoder.PLAIN, Encoder.PLAIN, false, false, drawback);
  }
}
