package reduce.commands;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import reduce.oracles.UserError;
import reduce.oracles.judge.FailureSpec;
import reduce.oracles.judge.Regex;
import reduce.shell.Command;

/** The options that say how the runs of any command are judged. */
final class JudgeOptions {
  @Option(
      names = "--oracle",
      paramLabel = "REGEX",
      description =
          "What the output must match. The failure must also stay the same as the original's.")
  private @Nullable String regex;

  @Option(names = "--loose", description = "Let --oracle alone decide.")
  private boolean loose;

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

  FailureSpec spec(@Nullable Command command, @Nullable Command passesOn, List<String> script) {
    refuseIf(loose && regex == null, "--loose needs --oracle");
    refuseIf(
        llvmBin != null && !Files.isDirectory(llvmBin),
        "--llvm-bin " + llvmBin + " is not a directory");
    return new FailureSpec(
        command,
        Optional.ofNullable(regex).map(Regex::new),
        loose,
        passesOn,
        script,
        timeout,
        memoryBytes,
        llvmBin,
        !noVerify);
  }

  static void refuseIf(boolean isWrong, String message) {
    if (isWrong) {
      throw UserError.badInput(message);
    }
  }
}
