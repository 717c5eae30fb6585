package reduce.oracles.llvm;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import reduce.oracles.ByteText;
import reduce.oracles.UserError;
import reduce.oracles.process.Call;
import reduce.oracles.process.Limits;
import reduce.oracles.process.Run;
import reduce.oracles.process.Runner;
import reduce.oracles.process.TestCase;
import reduce.oracles.process.Workspace;
import reduce.shell.Command;
import reduce.shell.Stage;

/**
 * One installed LLVM.
 *
 * @param assembler its llvm-as, which has its llvm-dis beside it
 * @param dialect the flags that its llvm-as needs for the text at hand
 */
public record Llvm(Path assembler, List<String> dialect) {
  /** With this flag, llvm-as takes whatever it can parse. */
  public static final List<String> UNVERIFIED = List.of("-disable-verify");

  /** A module read from standard input has one name, whatever the file is called. */
  private static final Stage.Redirection FROM_INPUT = new Stage.Redirection("<", Command.INPUT);

  private static final String PRODUCT = "product";

  public Llvm(Path assembler) {
    this(assembler, List.of());
  }

  public Assembly assemble(Runner runner, String text, List<String> flags)
      throws InterruptedException {
    Run run =
        convert(
            runner,
            assembler,
            ByteText.of(text),
            Stream.concat(dialect.stream(), flags.stream()).toList());
    return new Assembly(run.product(), run.output());
  }

  public Path disassembler() {
    return assembler.resolveSibling(assembler.toFile().getName().replace("llvm-as", "llvm-dis"));
  }

  /** Runs llvm-dis; the text is the run's product. */
  public Run disassemble(Runner runner, byte[] bitcode, List<String> flags)
      throws InterruptedException {
    Path program = disassembler();
    if (!Files.isExecutable(program)) {
      throw UserError.missingTool(
          program + " is missing; name a directory with llvm-as and llvm-dis in --llvm-bin");
    }
    return convert(runner, program, bitcode, flags);
  }

  private static Run convert(Runner runner, Path program, byte[] module, List<String> flags)
      throws InterruptedException {
    Stage stage =
        new Stage(
            List.of(), List.of(program.toString(), "-o", PRODUCT), List.of(FROM_INPUT), false);
    TestCase conversion = TestCase.of(new Command(List.of(stage.plus(flags))), "module", module);
    return runner.run(new Call(conversion, Workspace.EMPTY, Limits.NONE, Optional.of(PRODUCT)));
  }
}
