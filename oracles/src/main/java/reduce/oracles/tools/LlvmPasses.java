package reduce.oracles.tools;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import reduce.oracles.ByteText;
import reduce.oracles.spi.FailedStage;
import reduce.oracles.spi.Isolation;
import reduce.shell.Command;

/** Takes a failure of LLVM's optimiser to one pass of opt, and one of clang's back end to llc. */
record LlvmPasses(FailedStage stage) {
  private static final Pattern PIPELINE = Pattern.compile("--?(?:p|passes)=.*|-O[0-3sz]|[^-].*");
  private static final Pattern PIPELINE_WITH_VALUE = Pattern.compile("--?(?:p|passes)");
  private static final Pattern ONE_PASS =
      Pattern.compile(
          "(?:.*=)?(?!default<|lto|thinlto|-)(?:[\\w-]+(?:<[^,]*>)?\\()*[\\w-]+(?:<[^,]*>)?\\)*");
  private static final Pattern ACTION = Pattern.compile("-[cS]|-emit-(?:obj|llvm.*)");
  private static final Pattern NOTHING = Pattern.compile("(?!)");
  private static final String PRINT_PIPELINE = "-print-pipeline-passes";

  Optional<Isolation> ofOpt() throws InterruptedException {
    List<String> arguments = stage.arguments();
    String pipeline =
        String.join(" ", arguments)
            .replaceFirst(".*?(?:(?<!\\S)--?(?:p|passes)[= ](\\S+).*|$)", "$1");
    if (stage.writesInvalidSpirv() || ONE_PASS.matcher(pipeline).matches()) {
      return Optional.empty();
    }
    return lastPass(
        stage.log(Arguments.join(arguments, PassDump.FLAGS)),
        stage.program(),
        Arguments.without(arguments, PIPELINE, PIPELINE_WITH_VALUE),
        pipeline.isEmpty() ? "default<" + level().substring(1) + ">" : pipeline);
  }

  Optional<Isolation> ofClang() throws InterruptedException {
    List<String> arguments = stage.arguments();
    boolean isFrontEndAlone = arguments.contains("-cc1");
    List<String> toIr =
        Arguments.join(
            Arguments.without(arguments, ACTION, NOTHING),
            isFrontEndAlone ? List.of("-emit-llvm") : List.of("-S", "-emit-llvm"));
    Optional<byte[]> module = stage.produce(toIr);
    boolean hasBackEnd = arguments.stream().noneMatch(word -> word.startsWith("-emit-llvm"));
    if (module.isPresent() && !hasBackEnd) {
      return Optional.empty();
    }
    String name = module.isPresent() ? "llc" : "opt";
    String program = stage.sibling(name).orElse(null);
    if (program == null) {
      return stage.giveUp("there is no " + name + " beside " + stage.program());
    }
    if (module.isEmpty()) {
      List<String> printing =
          PassDump.FLAGS.stream().flatMap(flag -> Stream.of("-mllvm", flag)).toList();
      return lastPass(
          stage.log(Arguments.join(toIr, printing)),
          program,
          forwarded(),
          "default<" + level().substring(1) + ">");
    }
    List<String> rest =
        List.of(
            "-filetype=obj",
            Command.INPUT,
            "-o",
            stage.writesInvalidSpirv() ? Isolation.SPIRV : "out.o");
    String level = level().replaceFirst("[sz]", "2");
    return Optional.of(
        Isolation.of(
            "",
            module.get(),
            Stream.of(level, "-O0", "-O2")
                .distinct()
                .map(each -> Arguments.line(List.of(program, each), forwarded(), rest))
                .toList()));
  }

  private Optional<Isolation> lastPass(String log, String opt, List<String> flags, String pipeline)
      throws InterruptedException {
    List<PassDump> dumps = PassDump.in(log);
    if (dumps.isEmpty()) {
      return stage.giveUp(stage.program() + " fails outside its passes");
    }
    PassDump last = dumps.get(dumps.size() - 1);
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
        Isolation.of(PassDump.bare(spellings.get(0)), ByteText.of(last.module()), commands));
  }

  /** OpenCL is optimised unless a flag says otherwise. */
  private String level() {
    return stage.arguments().stream()
        .filter(word -> word.matches("-O[0-3sz]"))
        .reduce((earlier, later) -> later)
        .orElse("-O2");
  }

  /** What clang hands on to LLVM. */
  private List<String> forwarded() {
    List<String> arguments = stage.arguments();
    return IntStream.range(1, arguments.size())
        .filter(at -> arguments.get(at - 1).equals("-mllvm"))
        .mapToObj(arguments::get)
        .toList();
  }
}
