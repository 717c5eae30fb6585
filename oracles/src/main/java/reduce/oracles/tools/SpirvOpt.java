package reduce.oracles.tools;

import static java.util.function.Predicate.not;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import reduce.engine.SyntaxException;
import reduce.oracles.host.Builds;
import reduce.oracles.spi.FailedStage;
import reduce.oracles.spi.Isolation;
import reduce.oracles.spi.PassList;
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
          "-O.*|--(?!target-env|skip-|relax-|preserve-|max-id|before-hlsl|validate-|print-|time-report|loop-peeling-threshold|.*-layout$).+");

  private static final Pattern GROUP = Pattern.compile("-O.*|--legalize.*");

  /** The passes of the groups that print another name than their flag's. */
  private static final Map<String, String> FLAGS =
      Map.of(
          "interp-fixup", "interpolate-fixup",
          "fix-for-funcall-param", "fix-func-call-param",
          "remove-unused-interface-variables-pass", "remove-unused-interface-variables");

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
    List<String> passes = passesIn(stage.arguments());
    if (passes.isEmpty() || onlyPass(passes).isPresent()) {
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
      return Optional.empty();
    }
    String pass = last.get().group(1);
    try {
      String version = SpirvFiles.version(SpirvFiles.disassemble(whole.get())).orElse("");
      String dump = log.substring(last.get().end()).split("(?m)^(?:$|error: |; IR after )", 2)[0];
      byte[] module = SpirvFiles.assemble("; Version: " + version + "\n" + dump);
      List<String> files = List.of(Command.INPUT, "-o", Isolation.SPIRV);
      // A printed name may lack the pass's argument, or be shared, so the user's flags are tried
      // too.
      List<String> commands =
          Stream.concat(
                  Stream.of("--" + FLAGS.getOrDefault(pass, pass)),
                  passes.stream().filter(not(GROUP.asMatchPredicate())))
              .distinct()
              .map(flag -> Arguments.line(List.of(stage.program(), flag), options, files))
              .toList();
      return Optional.of(Isolation.of(pass, module, commands));
    } catch (SyntaxException e) {
      return stage.giveUp("the module before " + pass + " cannot be read at " + e.getMessage());
    }
  }

  @Override
  public Optional<PassList> passList(List<String> arguments) {
    return Optional.of(new Passes(arguments));
  }

  private record Passes(List<String> arguments) implements PassList {
    @Override
    public List<String> logging() {
      return Arguments.join(arguments, List.of("--print-all"));
    }

    @Override
    public List<Step> stepsIn(String log) {
      List<String> names = HEADER.matcher(log).results().map(header -> header.group(1)).toList();
      String[] modules = log.split("(?m)^; IR (?:before pass \\S+|after last pass)\\n", -1);
      return IntStream.range(0, Math.min(names.size(), modules.length - 2))
          .mapToObj(at -> new Step(names.get(at), modules[at + 1], modules[at + 2]))
          .toList();
    }

    @Override
    public List<String> running(List<Step> steps) {
      return Arguments.join(
          arguments.stream().filter(not(PASS.asMatchPredicate())).toList(),
          steps.stream().map(step -> "--" + FLAGS.getOrDefault(step.pass(), step.pass())).toList());
    }
  }

  private static List<String> passesIn(List<String> arguments) {
    return arguments.stream().filter(PASS.asMatchPredicate()).toList();
  }

  @Override
  public Optional<String> onlyPass(List<String> arguments) {
    return Optional.of(passesIn(arguments))
        .filter(passes -> passes.size() == 1 && !GROUP.matcher(passes.get(0)).matches())
        .map(passes -> passes.get(0).replaceAll("^--|=.*", ""));
  }

  @Override
  public boolean isOptional(String flag) {
    return false;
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
    Stream<Workaround> withoutPass =
        passesIn(arguments).stream()
            .filter(flag -> onlyPass(List.of(flag)).filter(passes::contains).isPresent())
            .filter(flag -> passesIn(arguments).stream().anyMatch(not(flag::equals)))
            .map(flag -> new Workaround(Workaround.Cost.ONE_PASS, flag, List.of()));
    Stream<Workaround> forSize =
        Stream.of(new Workaround(Workaround.Cost.OPTIMISATION, "-O", List.of("-Os")))
            .filter(change -> arguments.contains(change.from()));
    return Stream.concat(withoutPass, forSize).toList();
  }
}
