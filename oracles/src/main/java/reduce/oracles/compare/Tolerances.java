package reduce.oracles.compare;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import reduce.oracles.reference.KernelModule;
import reduce.oracles.reference.NoComparison;
import reduce.oracles.reference.Precision;
import reduce.oracles.reference.Reference;
import reduce.oracles.reference.Variant;

/** Finds how far each value may be from the reference's, from runs that are just as right. */
record Tolerances(Experiment experiment, Precision precision) {
  private static final int PAIRS_OF_ROUNDED_RUNS = 3;

  Expectation addedTo(Expectation exact) throws IOException, NoComparison, InterruptedException {
    KernelModule module = experiment.module();
    Reference reference = experiment.reference();
    List<List<byte[]>> runs = new ArrayList<>();
    try {
      if (module.computesWith("float|double")) {
        int pairs = experiment.isCandidate() ? 1 : PAIRS_OF_ROUNDED_RUNS;
        runs.addAll(reference.rounded(module, precision, pairs));
      }
      Optional<KernelModule> single =
          module.computesWith("double") ? withoutDoubles() : Optional.empty();
      if (single.isPresent()) {
        runs.addAll(reference.rounded(single.get(), precision, 1));
      }
    } catch (NoComparison why) {
      throw why.when("floats are rounded in another way");
    }
    try {
      if (module.has("@llvm\\.memcpy\\.p[13]")) {
        runs.add(reference.unchecked(experiment.files().compiled(Variant.FILLED)));
      }
    } catch (NoComparison why) {
      throw why.when("the bytes that are not initialised have other values");
    }
    return exact.widenedBy(runs);
  }

  private Optional<KernelModule> withoutDoubles() throws IOException, InterruptedException {
    try {
      return Optional.of(experiment.files().compiled(Variant.WITHOUT_DOUBLES));
    } catch (NoComparison needsDoubles) {
      return Optional.empty();
    }
  }
}
