package reduce.oracles.tools;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.oracles.ByteText;
import reduce.oracles.spi.FailedStage;
import reduce.oracles.spi.Isolation;
import reduce.shell.Command;

/** Takes a failure of LLVM's optimiser to one pass of opt, and one of clang's back end to llc. */
record LlvmPasses(FailedStage stage) {
  private static final Pattern PIPELINE = Pattern.compile("--?(?:p|passes)=.*|-O[0-3sz]|[^-].*");
  private static final Pattern PIPELINE_WITH_VALUE = Pattern.compile("--?(?:p|passes)");
  private static final Pattern ACTION = Pattern.compile("-S|-emit-(?:obj|llvm.*)");
  private static final Pattern OUTPUT = Pattern.compile("-o");
  private static final String PRINT_PIPELINE = "-print-pipeline-passes";

  Optional<Isolation> ofOpt() throws InterruptedException {
    List<String> arguments = stage.arguments();
    Pipeline pipeline = Pipeline.in(arguments);
    if (stage.writesInvalidSpirv() || pipeline.onlyPass().isPresent()) {
      return Optional.empty();
    }
    return lastPass(
        PassDump.of(stage, arguments, List.of()),
        stage.program(),
        Arguments.without(arguments, PIPELINE, PIPELINE_WITH_VALUE),
        pipeline.text().isEmpty() ? usualPipeline(arguments) : pipeline.text());
  }

  Optional<Isolation> ofClang() throws InterruptedException {
    List<String> job = frontEndJob();
    if (job.isEmpty()) {
      return Optional.empty();
    }
    List<String> toIr =
        Arguments.join(Arguments.without(job, ACTION, OUTPUT), List.of("-emit-llvm"));
    Optional<byte[]> module = stage.produce(toIr);
    if (module.isPresent() && !job.contains("-S") && !job.contains("-emit-obj")) {
      return Optional.empty();
    }
    String name = module.isPresent() ? "llc" : "opt";
    String program = stage.sibling(name).orElse(null);
    if (program == null) {
      return stage.giveUp("there is no " + name + " beside " + stage.program());
    }
    List<String> forwarded = Arguments.valuesOf("-mllvm", job);
    return module.isPresent()
        ? Optional.of(Isolation.of("", module.get(), backEnds(program, job, forwarded)))
        : lastPass(
            PassDump.of(stage, toIr, List.of("-mllvm")), program, forwarded, usualPipeline(job));
  }

  /** The arguments of clang's front end, which are spelled alike whatever driver has made them. */
  private List<String> frontEndJob() throws InterruptedException {
    return stage.arguments().contains("-cc1")
        ? stage.arguments()
        : stage
            .log(Arguments.join(stage.arguments(), List.of("-###")))
            .lines()
            .filter(line -> line.contains(" \"-cc1\" "))
            .findFirst()
            .map(line -> Command.parse(line).stages().get(0).arguments())
            .orElse(List.of());
  }

  private List<String> backEnds(String llc, List<String> job, List<String> forwarded) {
    List<String> processor =
        Arguments.valuesOf("-target-cpu", job).stream().map(name -> "-mcpu=" + name).toList();
    List<String> rest =
        List.of(
            job.contains("-S") ? "-filetype=asm" : "-filetype=obj",
            Command.INPUT,
            "-o",
            stage.writesInvalidSpirv() ? Isolation.SPIRV : "out.o");
    return Stream.of(level(job).replaceFirst("[sz]", "2"), "-O0", "-O2")
        .distinct()
        .map(level -> Arguments.line(List.of(llc, level), processor, forwarded, rest))
        .toList();
  }

  private Optional<Isolation> lastPass(
      List<PassDump> dumps, String opt, List<String> flags, String pipeline)
      throws InterruptedException {
    PassDump last =
        PassDump.lastSound(dumps, stage, Arguments.join(List.of(opt), flags)).orElse(null);
    if (last == null) {
      return Optional.empty();
    }
    boolean breaksModule = !last.equals(dumps.get(dumps.size() - 1));
    List<String> printing =
        List.of(opt, "-passes=" + pipeline, PRINT_PIPELINE, "-disable-output", Command.INPUT);
    String spelledOut = stage.outputOf(Arguments.join(printing, flags), "").output();
    List<String> spellings = last.spellingsIn(spelledOut);
    List<String> files = List.of(Command.INPUT, "-o", "out.bc");
    List<String> commands =
        spellings.stream()
            .map(pass -> Arguments.line(List.of(opt, "-passes=" + pass), flags, files))
            .toList();
    return Optional.of(
        new Isolation(
            PassDump.bare(spellings.get(0)), ByteText.of(last.module()), commands, breaksModule));
  }

  private static String usualPipeline(List<String> arguments) {
    return "default<" + level(arguments).substring(1) + ">";
  }

  /** OpenCL is optimised unless a flag says otherwise. */
  private static String level(List<String> arguments) {
    return arguments.stream()
        .filter(word -> word.matches("-O[0-3sz]"))
        .reduce((earlier, later) -> later)
        .orElse("-O2");
  }
}
