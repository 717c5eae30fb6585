package reduce.oracles.tools;

import static java.util.function.Predicate.not;

import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import reduce.engine.SyntaxException;
import reduce.oracles.host.Builds;
import reduce.oracles.spi.FailedStage;
import reduce.oracles.spi.Isolation;
import reduce.oracles.spi.Sample;
import reduce.oracles.spi.Tool;
import reduce.oracles.spi.Workaround;
import reduce.shell.Command;
import reduce.spirv.SpirvFiles;

/** The SPIR-V optimiser. */
public record SpirvOpt(Builds builds) implements Tool {
  private static final Pattern HEADER = Pattern.compile("(?m)^; IR before pass (\\S+)\\n");

  /** Any flag but those that say how all the passes are to run. */
  private static final Pattern PASS =
      Pattern.compile(
          "-O.*|--(?!target-env|skip-|relax-|preserve-|max-id|before-hlsl|validate-|print-|.*-layout$).+");

  @Override
  public String name() {
    return "spirv-opt";
  }

  @Override
  public List<String> commands(String program, Sample input) {
    return input.format() == Sample.Format.SPIRV
        ? List.of(program + " -O @@ -o out.spv" + SpirvVal.behind(builds, "out.spv"))
        : List.of();
  }

  /** The dumps are assembly with no version, so that is taken from a run with no pass. */
  @Override
  public Optional<Isolation> isolate(FailedStage stage) throws InterruptedException {
    List<String> passes = stage.arguments().stream().filter(PASS.asMatchPredicate()).toList();
    if (passes.size() < 2 && passes.stream().noneMatch(flag -> flag.matches("-O.*|--legalize.*"))) {
      return Optional.empty();
    }
    List<String> rest = stage.arguments().stream().filter(not(passes::contains)).toList();
    List<String> options =
        rest.stream()
            .filter(word -> word.matches("--.*|(?:spv|vulkan|opencl|opengl)\\d.*"))
            .toList();
    List<String> flags =
        stage.writesInvalidSpirv()
            ? List.of("--print-all", "--validate-after-all")
            : List.of("--print-all");
    String log = stage.log(Arguments.join(stage.arguments(), flags));
    Optional<MatchResult> last = HEADER.matcher(log).results().reduce((earlier, later) -> later);
    Optional<byte[]> whole = stage.produce(rest);
    if (last.isEmpty() || whole.isEmpty()) {
      return stage.giveUp("spirv-opt fails outside its passes");
    }
    String pass = last.get().group(1);
    try {
      String version = SpirvFiles.version(SpirvFiles.disassemble(whole.get())).orElse("");
      String dump = log.substring(last.get().end()).split("(?m)^(?:$|error: |; IR after )", 2)[0];
      byte[] module = SpirvFiles.assemble("; Version: " + version + "\n" + dump);
      List<String> files = List.of(Command.INPUT, "-o", Isolation.SPIRV);
      String alone = Arguments.line(List.of(stage.program(), "--" + pass), options, files);
      return Optional.of(Isolation.of(pass, module, List.of(alone)));
    } catch (SyntaxException e) {
      return stage.giveUp("the module before " + pass + " cannot be read at " + e.getMessage());
    }
  }

  @Override
  public Optional<String> tracker() {
    return Optional.of(SpirvVal.TRACKER);
  }

  @Override
  public Optional<String> debianPackage() {
    return Optional.of("spirv-tools");
  }

  @Override
  public List<Workaround> workarounds(
      String program, List<String> arguments, String output, List<String> passes) {
    return arguments.contains("-O")
        ? List.of(new Workaround(Workaround.Cost.OPTIMISATION, "-O", List.of("-Os")))
        : List.of();
  }
}
