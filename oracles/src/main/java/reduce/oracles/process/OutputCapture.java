package reduce.oracles.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;

/** Keeps the start and the end of a stream, however long it runs. */
final class OutputCapture extends OutputStream {
  private static final int KEPT = 256 * 1024;

  private final ByteArrayOutputStream head = new ByteArrayOutputStream();
  private ByteArrayOutputStream older = new ByteArrayOutputStream();
  private ByteArrayOutputStream newer = new ByteArrayOutputStream();
  private boolean cut;

  @Override
  public void write(int octet) {
    write(new byte[] {(byte) octet}, 0, 1);
  }

  @Override
  public synchronized void write(byte[] bytes, int offset, int length) {
    if (newer.size() >= KEPT) {
      ByteArrayOutputStream recycled = older;
      cut |= recycled.size() > 0;
      recycled.reset();
      older = newer;
      newer = recycled;
    }
    (head.size() < KEPT ? head : newer).write(bytes, offset, length);
  }

  /** What was kept, ending in a line break unless it is empty. */
  synchronized String text() {
    String text =
        head.toString(UTF_8)
            + (cut ? "\n[...]\n" : "")
            + older.toString(UTF_8)
            + newer.toString(UTF_8);
    return text.isEmpty() || text.endsWith("\n") ? text : text + "\n";
  }
}
