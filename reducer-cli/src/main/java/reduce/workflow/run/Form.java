package reduce.workflow.run;

import reduce.oracles.judge.Encoder;

/**
 * A way to hold an input while it shrinks, and to hand it to the tool.
 *
 * @param text the document as it prints
 * @param quick encodes candidates
 * @param exact encodes a result as its reader will, and in the same way whatever the machine
 * @param drawback what the user should know if this form has to be used, or empty
 */
record Form(
    Document<?> document,
    String text,
    Encoder quick,
    Encoder exact,
    boolean readsBitcode,
    String drawback) {
  /** Whether calls on the whole of it would be most of a reduction's time. */
  static boolean isLarge(String text) {
    return text.length() > 1 << 20;
  }

  static Form plain(Document<?> document) {
    return new Form(document, document.text(), Encoder.PLAIN, Encoder.PLAIN, false, "");
  }
}
