package reduce.oracles.failure;

import java.util.Optional;
import reduce.oracles.spi.Complaint;

/** Knows one shape of failure. */
@FunctionalInterface
public interface Recogniser {
  /** The complaint in a failed stage's output, if the output has this shape. */
  Optional<Complaint> recognise(String output);
}
