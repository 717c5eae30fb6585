package reduce.oracles.compare;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import reduce.oracles.reference.NoComparison;
import reduce.oracles.reference.Reference;

/** Runs the reference in the other ways that an implementation may take, and still be right. */
record OtherExplanations(WrongResult wrong) {
  /** llvmpipe leaves every loop once a work-item has run 65,535 iterations. */
  private static final int MOST_ITERATIONS_ON_LLVMPIPE = 1 << 15;

  @FunctionalInterface
  private interface OtherRun {
    List<byte[]> values() throws IOException, NoComparison, InterruptedException;
  }

  void ruleOut() throws IOException, NoComparison, InterruptedException {
    Experiment experiment = wrong.experiment();
    Reference reference = experiment.reference();
    Reference.Module module = experiment.module();
    if (module.hasAtomics() && experiment.launch().workItems() > 1) {
      requireSame("the work-items run in another order", () -> reference.reversed(module));
    }
    if (experiment.isCandidate()) {
      return;
    }
    if (wrong.suspect().addressBits() != Long.SIZE) {
      requireSame(
          "size_t has 32 bits, as it has in the code that is run",
          () -> reference.unchecked(experiment.files().compiled(Integer.SIZE)));
    }
    if (wrong.suspect().device().name().contains("llvmpipe") && module.hasBranches()) {
      requireSame(
          "long loops are cut short, as llvmpipe does",
          () -> experiment.reference(MOST_ITERATIONS_ON_LLVMPIPE).unchecked(module));
    }
    if (module.mayCastPointers()
        && isRightWhenOptimised(true).equals(Optional.of(false))
        && isRightWhenOptimised(false).orElse(false)) {
      throw NoComparison.kernelAtFault(
          "an object is accessed through a pointer to another type, which breaks the aliasing rules");
    }
  }

  private void requireSame(String circumstance, OtherRun other)
      throws IOException, NoComparison, InterruptedException {
    try {
      if (!wrong.expected().wrongIn(other.values()).isEmpty()) {
        throw NoComparison.because("the reference gives another result");
      }
    } catch (NoComparison why) {
      throw why.when(circumstance);
    }
  }

  /** Oclgrind cannot run all optimised code, and then this is not known. */
  private Optional<Boolean> isRightWhenOptimised(boolean assumesNoAliasing)
      throws IOException, InterruptedException {
    Experiment experiment = wrong.experiment();
    try {
      Reference.Module optimised = experiment.files().optimised(assumesNoAliasing);
      return Optional.of(
          wrong.expected().wrongIn(experiment.reference().unchecked(optimised)).isEmpty());
    } catch (NoComparison unknown) {
      return Optional.empty();
    }
  }
}
