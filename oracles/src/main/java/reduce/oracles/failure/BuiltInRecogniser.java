package reduce.oracles.failure;

import java.util.Optional;
import reduce.oracles.spi.Complaint;

/** A built-in recogniser, which also says on which line it found its shape of failure. */
interface BuiltInRecogniser {
  /**
   * A complaint, and the index of the line that makes it.
   *
   * @param words the tool's own, with nothing masked
   */
  record Finding(Complaint complaint, String words, int line) {}

  Optional<Finding> find(String output);
}
