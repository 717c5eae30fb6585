package reduce.oracles;

/** Checks a candidate's text, and turns it into the bytes that the tool reads. */
@FunctionalInterface
public interface Encoder {
  /** For text that the tool reads as it is. */
  Encoder PLAIN = ByteText::of;

  /** A candidate that is not well formed, and must not reach the tool. */
  final class Malformed extends Exception {
    public Malformed(String complaint) {
      super(complaint, null, false, false);
    }
  }

  byte[] encode(String text) throws Malformed, InterruptedException;
}
