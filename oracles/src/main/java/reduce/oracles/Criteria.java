package reduce.oracles;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import reduce.command.Command;

/**
 * What the user has said about the failure.
 *
 * @param command the failing command; null to look for one
 * @param regex what the output must match
 * @param loose whether the regex alone decides
 * @param passesOn a command that must keep succeeding
 * @param test a script whose exit status 0 means "still fails", and its arguments; or empty
 * @param timeout the limit for one call; an original that outlasts it is a hang
 * @param memoryBytes the limit for one call; an original that outgrows it has runaway memory
 * @param llvmBin the folder of the tool's own llvm-as and llvm-dis
 * @param verify whether IR must pass LLVM's verifier
 */
public record Criteria(
    @Nullable Command command,
    @Nullable String regex,
    boolean loose,
    @Nullable Command passesOn,
    List<String> test,
    @Nullable Duration timeout,
    @Nullable Long memoryBytes,
    @Nullable Path llvmBin,
    boolean verify) {
  /** The same criteria with another command. */
  public Criteria withCommand(@Nullable Command other) {
    return new Criteria(other, regex, loose, passesOn, test, timeout, memoryBytes, llvmBin, verify);
  }

  /** The same criteria with another command that must succeed. */
  public Criteria withPassesOn(@Nullable Command other) {
    return new Criteria(command, regex, loose, other, test, timeout, memoryBytes, llvmBin, verify);
  }

  /** The same criteria with another limit of time. */
  public Criteria withTimeout(@Nullable Duration other) {
    return new Criteria(command, regex, loose, passesOn, test, other, memoryBytes, llvmBin, verify);
  }
}
