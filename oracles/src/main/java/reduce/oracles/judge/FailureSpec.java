package reduce.oracles.judge;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import reduce.oracles.UserError;
import reduce.oracles.host.Host;
import reduce.shell.Command;
import reduce.shell.Stage;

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
 * @param llvmBin the directory of the tool's own llvm-as and llvm-dis
 * @param verify whether a candidate must pass its language's verifier
 */
public record FailureSpec(
    @Nullable Command command,
    Optional<Regex> regex,
    boolean loose,
    @Nullable Command passesOn,
    List<String> test,
    @Nullable Duration timeout,
    @Nullable Long memoryBytes,
    @Nullable Path llvmBin,
    boolean verify) {
  /** Any failure of any tool. */
  public static final FailureSpec NONE =
      new FailureSpec(null, Optional.empty(), false, null, List.of(), null, null, null, true);

  /** Whether a run of the original fails as asked. */
  public boolean isMetBy(Trial trial) {
    return Symptom.asked(this, trial).isShownBy(trial);
  }

  /** The same, but an ordinary error counts only if a regex or a script asks for it. */
  public boolean findsBugIn(Trial trial) {
    return isMetBy(trial) && (regex.isPresent() || isScript() || trial.showsBug());
  }

  public boolean isScript() {
    return !test.isEmpty();
  }

  public Stream<Command> commands() {
    return Stream.of(command, passesOn).filter(Objects::nonNull);
  }

  /** The same spec with other commands, and so with no script. */
  public FailureSpec withCommands(@Nullable Command failing, @Nullable Command passing) {
    return new FailureSpec(
        failing, regex, loose, passing, List.of(), timeout, memoryBytes, llvmBin, verify);
  }

  public FailureSpec mapCommands(UnaryOperator<Command> rewrite) {
    Command failing = command == null ? null : rewrite.apply(command);
    Command passing = passesOn == null ? null : rewrite.apply(passesOn);
    return new FailureSpec(
        failing, regex, loose, passing, test, timeout, memoryBytes, llvmBin, verify);
  }

  public FailureSpec withTest(List<String> script) {
    return new FailureSpec(
        null, regex, loose, passesOn, script, timeout, memoryBytes, llvmBin, verify);
  }

  /** The same spec with a regex, unless it has one. */
  public FailureSpec orMatching(Optional<Regex> other) {
    return new FailureSpec(
        command,
        regex.or(() -> other),
        loose,
        passesOn,
        test,
        timeout,
        memoryBytes,
        llvmBin,
        verify);
  }

  public FailureSpec withTimeout(@Nullable Duration other) {
    return new FailureSpec(
        command, regex, loose, passesOn, test, other, memoryBytes, llvmBin, verify);
  }

  /** The failing command, or the one that runs the script; empty if one is to be found. */
  public Optional<Command> commandIn(Path directory) {
    if (test.isEmpty()) {
      return Optional.ofNullable(command);
    }
    List<String> words = new ArrayList<>(test);
    if (!test.get(0).contains("/") && Files.exists(directory.resolve(test.get(0)))) {
      words.set(0, "./" + test.get(0));
    }
    words.add(Command.INPUT);
    return Optional.of(new Command(List.of(Stage.of(words))));
  }

  /**
   * The programs that may be run: those of the commands, or else all that are installed.
   *
   * @throws UserError if one is missing
   */
  public List<Path> programsOn(Host host) {
    Optional<Command> failing = commandIn(host.directory());
    Stream<Path> named =
        Stream.concat(commands(), failing.filter(script -> isScript()).stream())
            .flatMap(each -> each.stages().stream())
            .map(host::programOf);
    return Stream.concat(
            named, failing.isPresent() ? Stream.empty() : host.toolbox().installed().stream())
        .toList();
  }
}
