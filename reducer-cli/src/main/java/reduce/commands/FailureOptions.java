package reduce.commands;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import reduce.oracles.UserError;
import reduce.oracles.judge.FailureSpec;
import reduce.oracles.judge.Regex;
import reduce.shell.Command;

/** The options that say what the failure is. */
final class FailureOptions {
  @Option(
      names = "--oracle",
      paramLabel = "REGEX",
      description = "What the output must match. The original's signature is held too.")
  private @Nullable String regex;

  @Option(names = "--loose", description = "Let --oracle alone decide.")
  private boolean loose;

  @Option(
      names = "--command",
      paramLabel = "LINE",
      converter = Quantities.Line.class,
      description =
          "The failing command, with @@ or the input's name for the input. Stages may be joined by | and &&. Default: try the compilers on PATH.")
  private @Nullable Command command;

  @Option(
      names = "--passes-on",
      paramLabel = "LINE",
      converter = Quantities.Line.class,
      description = "A command that must keep succeeding: the fixed, older or upstream tool.")
  private @Nullable Command passesOn;

  @Option(
      names = "--test",
      paramLabel = "SCRIPT",
      description =
          "A script for llvm-reduce or C-Vise: exit status 0 means that the input still fails.")
  private @Nullable String test;

  @Option(
      names = "--test-arg",
      paramLabel = "ARG",
      description = "An argument for that script. May be repeated.")
  private List<String> testArguments = new ArrayList<>();

  @Option(
      names = "--timeout",
      paramLabel = "TIME",
      converter = Quantities.Time.class,
      description =
          "The limit for one call, such as 1.5 or 2m. An original that outlasts it is reduced as a hang.")
  private @Nullable Duration timeout;

  @Option(
      names = "--max-memory",
      paramLabel = "SIZE",
      converter = Quantities.Memory.class,
      description = "The limit for one call, such as 2G.")
  private @Nullable Long memoryBytes;

  @Option(
      names = "--llvm-bin",
      paramLabel = "DIR",
      description = "Where the failing tool's own llvm-as and llvm-dis are.")
  private @Nullable Path llvmBin;

  @Option(names = "--no-verify", description = "Go on with IR that LLVM's verifier rejects.")
  private boolean noVerify;

  /** The user's account of the failure, with the words that came after {@code --}. */
  FailureSpec spec(List<String> words) {
    refuseIf(
        command != null && !words.isEmpty(), "give the command once: with --command, or after --");
    Command given = words.isEmpty() ? command : commandOf(words);
    refuseIf(
        test != null && given != null, "--test takes the place of a command; give one of them");
    refuseIf(test == null && !testArguments.isEmpty(), "--test-arg needs --test");
    refuseIf(loose && regex == null, "--loose needs --oracle");
    refuseIf(
        llvmBin != null && !Files.isDirectory(llvmBin),
        "--llvm-bin " + llvmBin + " is not a directory");
    List<String> script = Stream.concat(Stream.ofNullable(test), testArguments.stream()).toList();
    return new FailureSpec(
        given,
        Optional.ofNullable(regex).map(Regex::new),
        loose,
        passesOn,
        script,
        timeout,
        memoryBytes,
        llvmBin,
        !noVerify);
  }

  /** One word with spaces that names no file is a whole line, put in quotes. */
  private static Command commandOf(List<String> words) {
    boolean isLine =
        words.size() == 1 && words.get(0).contains(" ") && !new File(words.get(0)).exists();
    try {
      return isLine ? Command.parse(words.get(0)) : Command.of(words);
    } catch (IllegalArgumentException e) {
      throw UserError.badInput("the command after -- cannot be read: " + e.getMessage());
    }
  }

  private static void refuseIf(boolean isWrong, String message) {
    if (isWrong) {
      throw UserError.badInput(message);
    }
  }
}
