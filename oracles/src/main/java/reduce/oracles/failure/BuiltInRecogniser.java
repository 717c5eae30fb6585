package reduce.oracles.failure;

import java.util.Optional;

/** A built-in recogniser, which also says on which line it found its shape of failure. */
interface BuiltInRecogniser {
  Optional<Finding> find(String output);
}
