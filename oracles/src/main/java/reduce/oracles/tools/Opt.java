package reduce.oracles.tools;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import reduce.oracles.host.Builds;
import reduce.oracles.spi.FailedStage;
import reduce.oracles.spi.Isolation;
import reduce.oracles.spi.LitOutput;
import reduce.oracles.spi.Optimiser;
import reduce.oracles.spi.Sample;
import reduce.oracles.spi.Workaround;

/** LLVM's optimiser. */
public record Opt(Builds builds) implements LlvmTool {
  @Override
  public String name() {
    return "opt";
  }

  @Override
  public List<String> commands(String program, Sample input) {
    return input.format().isIr()
        ? List.of(program + " '-passes=default<O2>' @@ -o out.bc")
        : List.of();
  }

  @Override
  public Fit fit(Sample input) {
    return Fit.POSSIBLE;
  }

  @Override
  public Optional<Isolation> isolate(FailedStage stage) throws InterruptedException {
    return new LlvmPasses(stage).ofOpt();
  }

  @Override
  public Optional<Optimiser> optimiser(List<String> arguments) {
    return Optional.of(new Optimiser(List.of(), List.of("-S"), false));
  }

  @Override
  public List<Workaround> workarounds(
      String program, List<String> arguments, String output, List<String> passes) {
    return Arguments.join(
        LlvmWorkarounds.without(passes, builds.llvmOf(program), Map.of(), List.of()),
        Workaround.lowerLevels(arguments, false));
  }

  @Override
  public List<String> litChecks(LitOutput output) {
    return output.definition().map(pattern -> output.checkAsText("-S", pattern)).orElse(List.of());
  }
}
