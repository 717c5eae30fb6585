package reduce.workflow.intake;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import reduce.oracles.UserError;

/** What is left of the limits on one input, with everything packed inside it. */
final class UnpackLimits {
  static final int MOST_MEBIBYTES = 1024;
  static final int MOST_ENTRIES = 10_000;
  static final int MOST_LAYERS = 8;

  private final String input;
  private long bytesLeft = (long) MOST_MEBIBYTES << 20;
  private int entriesLeft = MOST_ENTRIES;

  UnpackLimits(String input) {
    this.input = input;
  }

  /** Refuses a size that is known beforehand, without waiting to read that much. */
  void expect(long bytes) {
    if (bytes > bytesLeft) {
      throw error("holds more than " + MOST_MEBIBYTES + " MiB");
    }
  }

  void copy(InputStream from, Path file) throws IOException {
    Files.createDirectories(requireNonNull(file.getParent()));
    try (OutputStream to = Files.newOutputStream(file)) {
      byte[] buffer = new byte[1 << 16];
      for (int count = from.read(buffer); count >= 0; count = from.read(buffer)) {
        expect(count);
        bytesLeft -= count;
        to.write(buffer, 0, count);
      }
    }
  }

  void countEntry() {
    if (--entriesLeft < 0) {
      throw error("has more than " + MOST_ENTRIES + " entries");
    }
  }

  void enterLayer(int layer) {
    if (layer > MOST_LAYERS) {
      throw error("is packed more than " + MOST_LAYERS + " layers deep");
    }
  }

  private UserError error(String excess) {
    return UserError.badInput(
        input + " " + excess + ", which is the limit; give the one file that fails instead");
  }
}
