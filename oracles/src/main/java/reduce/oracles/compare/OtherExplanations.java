package reduce.oracles.compare;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import reduce.oracles.ByteText;
import reduce.oracles.device.Outcome;
import reduce.oracles.device.Program;
import reduce.oracles.kernel.DeviceStage;
import reduce.oracles.reference.KernelModule;
import reduce.oracles.reference.NoComparison;
import reduce.oracles.reference.Reference;
import reduce.oracles.reference.Variant;
import reduce.shell.Command;

/** Rules out the causes of a difference that are no fault of a compiler. */
record OtherExplanations(WrongResult wrong) {
  /** llvmpipe leaves every loop once a work-item has run 65,535 iterations. */
  private static final int MOST_ITERATIONS_ON_LLVMPIPE = 1 << 15;

  private static final Pattern PROMISE =
      Pattern.compile(
          "restrict|__builtin_(?:assume|unreachable)|__attribute__\\s*\\(\\([^;{]*\\b_*(?:const|pure)_*\\s*[,)]");

  /** With opaque pointers, a cast does not show. */
  private static final String POINTER_CAST = "= bitcast .*\\* %| alloca ptr";

  @FunctionalInterface
  private interface OtherRun {
    List<byte[]> values() throws IOException, NoComparison, InterruptedException;
  }

  void ruleOut() throws IOException, NoComparison, InterruptedException {
    Experiment experiment = wrong.experiment();
    Reference reference = experiment.reference();
    KernelModule module = experiment.module();
    if (module.has("@_Z\\d+atom") && experiment.launch().workItems() > 1) {
      if (module.usesResultOfAtomic()) {
        throw NoComparison.because(
            "the kernel uses what an atomic operation returns, which depends on the order of the work-items");
      }
      requireSame("the work-items run in another order", () -> reference.reversed(module));
    }
    if (experiment.isCandidate()) {
      return;
    }
    if (wrong.suspect().addressBits() != Long.SIZE) {
      requireSame(
          "size_t has 32 bits, as it has in the code that is run",
          () -> reference.unchecked(wrong.files().compiled(Variant.NARROW)));
    }
    if (wrong.suspect().device().name().contains("llvmpipe") && module.has("^  br ")) {
      requireSame(
          "long loops are cut short, as llvmpipe does",
          () -> experiment.reference(MOST_ITERATIONS_ON_LLVMPIPE).unchecked(module));
    }
    ruleOutBrokenPromises();
    ruleOutOtherMacros();
  }

  private void requireSame(String circumstance, OtherRun other)
      throws IOException, NoComparison, InterruptedException {
    try {
      if (!isRight(other.values())) {
        throw NoComparison.because("the reference gives another result");
      }
    } catch (NoComparison why) {
      throw why.when(circumstance);
    }
  }

  /** No run checks what a kernel promises an optimiser, but an optimiser may act on it. */
  private void ruleOutBrokenPromises() throws IOException, NoComparison, InterruptedException {
    boolean promises = PROMISE.matcher(ByteText.asText(wrong.files().expanded().code())).find();
    if ((!promises && !wrong.experiment().module().has(POINTER_CAST))
        || isRightAs(Variant.OPTIMISED).orElse(true)) {
      return;
    } else if (isRightAs(Variant.OPTIMISED_WITHOUT_ALIASING_RULES).orElse(false)) {
      throw NoComparison.kernelAtFault(
          "an object is accessed through a pointer to another type, which breaks the aliasing rules");
    } else if (promises) {
      throw NoComparison.because(
          "the reference gives another result when it optimises, so the kernel may break a promise such as restrict");
    }
  }

  /** Oclgrind cannot run all optimised code, and then this is not known. */
  private Optional<Boolean> isRightAs(Variant variant) throws IOException, InterruptedException {
    try {
      KernelModule module = wrong.files().compiled(variant);
      return Optional.of(isRight(wrong.experiment().reference().unchecked(module)));
    } catch (NoComparison unknown) {
      return Optional.empty();
    }
  }

  /** A macro that only the compiler defines makes it compute something else, and rightly so. */
  private void ruleOutOtherMacros() throws IOException, NoComparison, InterruptedException {
    StageFiles files = wrong.files();
    Command compiler = DeviceStage.compilerOf(files.command()).orElse(null);
    if (compiler == null || !files.hasDirectives()) {
      return;
    }
    String source = files.stage().source();
    String module = files.stage().module().orElse(source);
    byte[] given = files.read(source);
    files.write(source, files.expanded().code());
    boolean compiles = files.directory().run(compiler).succeeded();
    files.write(source, given);
    Program program = new Program(wrong.suspect().program().form(), files.read(module), List.of());
    files.write(module, wrong.suspect().program().code());
    if (!compiles
        || !(wrong.experiment().runOn(wrong.suspect().device(), program)
            instanceof Outcome.Done done)
        || isRight(done.arguments())) {
      throw NoComparison.because(
          "the result is not wrong once the macros are expanded. Does the kernel test a macro that only one compiler defines?");
    }
  }

  private boolean isRight(List<byte[]> values) {
    return wrong.expected().wrongIn(values).isEmpty();
  }
}
