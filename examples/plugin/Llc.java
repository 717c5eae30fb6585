package example;

import java.util.List;
import java.util.Optional;
import reduce.oracles.spi.Sample;
import reduce.oracles.spi.Tool;

/** Teaches reduce about llc, LLVM's code generator. */
public final class Llc implements Tool {
  @Override
  public String name() {
    return "llc";
  }

  @Override
  public List<String> commands(String program, Sample input) {
    boolean hasBackEnd = !input.triple().isEmpty() && !input.triple().startsWith("spir");
    return input.format().isIr() && hasBackEnd
        ? List.of(program + " @@ -o out.s", program + " -O0 @@ -o out.s")
        : List.of();
  }

  @Override
  public Optional<String> tracker() {
    return Optional.of("https://github.com/llvm/llvm-project/issues");
  }

  @Override
  public List<String> litSteps(String step, Optional<String> output) {
    return List.of(step + " -verify-machineinstrs");
  }
}
