package reduce.oracles.tools;

import java.util.List;
import java.util.Optional;
import reduce.oracles.spi.FailedStage;
import reduce.oracles.spi.Isolation;
import reduce.oracles.spi.Sample;

/** LLVM's optimiser. */
public record Opt() implements BuiltIn {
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
  public Optional<String> tracker() {
    return Optional.of(LLVM_TRACKER);
  }
}
