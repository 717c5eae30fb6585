package reduce.oracles.tools;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.oracles.host.Builds;
import reduce.oracles.spi.FailedStage;
import reduce.oracles.spi.Isolation;
import reduce.oracles.spi.LitOutput;
import reduce.oracles.spi.Optimiser;
import reduce.oracles.spi.Sample;
import reduce.oracles.spi.Workaround;

/** LLVM's optimiser. */
public record Opt(Builds builds) implements LlvmTool {
  /** The passes that print graphs write files. */
  private static final Pattern HARMLESS =
      Pattern.compile("--?(?:mtriple|mcpu|mattr|passes)=(?!.*(?:dot|view)-)[\\w.,+;=<>()-]+");

  @Override
  public String name() {
    return "opt";
  }

  @Override
  public List<String> commands(String program, Sample input) {
    if (!input.format().isIr()) {
      return List.of();
    }
    return Stream.of(
            RunLine.flagsOf(name(), HARMLESS, input.code()), List.of("-passes=default<O2>"))
        .filter(flags -> !Pipeline.in(flags).text().isEmpty())
        .map(flags -> Arguments.line(List.of(program), flags) + " @@ -o out.bc")
        .toList();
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
    return Optional.of(new Optimiser(List.of(), List.of(), false));
  }

  @Override
  public Optional<String> onlyPass(List<String> arguments) {
    return Pipeline.in(arguments).onlyPass();
  }

  @Override
  public boolean isOptional(String flag) {
    return false;
  }

  /** Optimising is all that opt does, so neither its only pass nor its last level may go. */
  @Override
  public List<Workaround> workarounds(
      String program, List<String> arguments, String output, List<String> passes) {
    Pipeline pipeline = Pipeline.in(arguments);
    if (pipeline.onlyPass().isPresent()) {
      return List.of();
    }
    List<Workaround> workarounds = new ArrayList<>();
    for (String flag :
        arguments.stream().filter(word -> word.endsWith("=" + pipeline.text())).toList()) {
      passes.stream()
          .flatMap(pass -> pipeline.without(pass).stream())
          .map(rest -> new Workaround(Workaround.Cost.ONE_PASS, flag, List.of("-passes=" + rest)))
          .forEach(workarounds::add);
    }
    workarounds.addAll(
        LlvmWorkarounds.without(passes, builds.llvmOf(program), Map.of(), List.of()));
    workarounds.addAll(Workaround.lowerLevels(arguments, false));
    workarounds.removeIf(change -> change.to().get(0).contains("O0"));
    return workarounds;
  }

  @Override
  public List<String> litChecks(LitOutput output) {
    return output.definition().map(pattern -> output.checkAsText("-S", pattern)).orElse(List.of());
  }
}
