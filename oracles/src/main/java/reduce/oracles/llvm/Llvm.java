package reduce.oracles.llvm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import reduce.command.Command;
import reduce.command.Stage;
import reduce.oracles.Refusal;
import reduce.oracles.process.Limits;
import reduce.oracles.process.Programs;
import reduce.oracles.process.Run;
import reduce.oracles.process.Runner;
import reduce.oracles.process.Scratch;
import reduce.oracles.process.Workspace;
import reduce.oracles.tools.Toolbox;

/**
 * One installed LLVM.
 *
 * @param assembler its llvm-as, which has its llvm-dis beside it
 */
public record Llvm(Path assembler) {
  /** With this flag, llvm-as takes whatever it can parse. */
  public static final List<String> UNVERIFIED = List.of("-disable-verify");

  /** A module read from standard input has one name, whatever the file is called. */
  private static final Stage.Redirection FROM_INPUT = new Stage.Redirection("<", Command.INPUT);

  private static final String PRODUCT = "product";
  private static final Pattern LIBRARY = Pattern.compile("libLLVM(?:-[\\w.]+)?\\.so[\\w.]*");
  private static final int DYNAMIC_NAMES_END = 64 * 1024;

  /** The major version. */
  public OptionalInt major() {
    return Toolbox.llvmOf(assembler);
  }

  /** Runs llvm-as. */
  public Assembly assemble(Scratch scratch, String text, List<String> flags)
      throws InterruptedException {
    Run run = convert(scratch, assembler, text.getBytes(UTF_8), flags);
    return new Assembly(run.product(), run.output());
  }

  /** Runs llvm-dis; the text is the run's product. */
  public Run disassemble(Scratch scratch, byte[] bitcode, List<String> flags)
      throws InterruptedException {
    Path program =
        assembler.resolveSibling(assembler.toFile().getName().replace("llvm-as", "llvm-dis"));
    if (!Files.isExecutable(program)) {
      throw Refusal.missingTool(
          program + " is missing; name a folder with llvm-as and llvm-dis in --llvm-bin");
    }
    return convert(scratch, program, bitcode, flags);
  }

  /** The shared library that llvm-as is linked to, as a path or a name for the loader to find. */
  Optional<String> library() throws IOException {
    Path program = Programs.real(assembler);
    try (InputStream binary = Files.newInputStream(program)) {
      String start = new String(binary.readNBytes(DYNAMIC_NAMES_END), ISO_8859_1);
      return LIBRARY
          .matcher(start)
          .results()
          .findFirst()
          .map(
              name -> {
                Path own = program.resolveSibling("../lib/" + name.group());
                return Files.exists(own) ? own.toString() : name.group();
              });
    }
  }

  private static Run convert(Scratch scratch, Path program, byte[] module, List<String> flags)
      throws InterruptedException {
    Stage stage =
        new Stage(
            List.of(), List.of(program.toString(), "-o", PRODUCT), List.of(FROM_INPUT), false);
    Command command = new Command(List.of(stage.plus(flags)));
    return new Runner(scratch, Workspace.plain("module"))
        .produce(command, module, Limits.NONE, PRODUCT);
  }
}
