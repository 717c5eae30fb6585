package reduce.oracles.tools;

import java.util.List;
import java.util.Optional;
import reduce.oracles.spi.LitOutput;
import reduce.oracles.spi.Sample;
import reduce.oracles.spi.Tool;

/** Runs single passes of clspv. Each expects the work of those before it, which IR may lack. */
public record ClspvOpt() implements Tool {
  /** The passes that clspv's own tests run most. */
  private static final List<String> PASSES =
      List.of(
          "simplify-pointer-bitcast",
          "replace-pointer-bitcast",
          "replace-opencl-builtin",
          "replace-llvm-intrinsics",
          "long-vector-lowering",
          "three-element-vector-lowering",
          "lower-addrspacecast",
          "lower-private-pointer-phi");

  @Override
  public String name() {
    return "clspv-opt";
  }

  @Override
  public List<String> commands(String program, Sample input) {
    return input.format().isIr() && Clspv.takes(input)
        ? PASSES.stream().map(pass -> program + " @@ -o out.ll --passes=" + pass).toList()
        : List.of();
  }

  @Override
  public Fit fit(Sample input) {
    return Fit.ON_REQUEST;
  }

  /** Only the last pass, which writes SPIR-V, refuses code that uses a feature that is off. */
  @Override
  public boolean needs(String flag, List<String> arguments, String code) {
    return needsKernel(arguments)
        && !ClspvPasses.isDriversOwn(flag)
        && Clspv.turnsOnFeatureOf(flag, code);
  }

  @Override
  public Optional<String> onlyPass(List<String> arguments) {
    return Pipeline.in(arguments).onlyPass();
  }

  @Override
  public Optional<String> tracker() {
    return Optional.of(Clspv.TRACKER);
  }

  @Override
  public boolean readsIrText() {
    return true;
  }

  @Override
  public boolean needsDefinitions() {
    return true;
  }

  @Override
  public boolean needsKernel(List<String> arguments) {
    return arguments.stream().anyMatch(word -> word.contains("-producer-out-file"));
  }

  @Override
  public String job(List<String> arguments) {
    return "clspv";
  }

  @Override
  public Optional<String> outputSuffix(List<String> arguments) {
    return Optional.of(".ll");
  }

  @Override
  public List<String> litChecks(LitOutput output) {
    if (output.file().isEmpty()) {
      return List.of();
    }
    return output.file().endsWith(".spv")
        ? Clspv.checksOfSpirv(output)
        : LitOutput.check(
            output.definition().orElse("source_filename"), "FileCheck %s < " + output.file());
  }
}
