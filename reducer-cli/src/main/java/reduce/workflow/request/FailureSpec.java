package reduce.workflow.request;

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
import reduce.engine.Signature;
import reduce.oracles.host.Host;
import reduce.oracles.judge.Regex;
import reduce.oracles.judge.Symptom;
import reduce.oracles.judge.Trial;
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

  /** What a run of the original would hold candidates to. It fails as asked if it shows that. */
  public Symptom symptomIn(Trial trial) {
    String tool = trial.tool().name();
    if (!test.isEmpty()) {
      return new Symptom.Script(tool, regex);
    }
    if (regex.isPresent() && (trial.run().succeeded() || (loose && !trial.timedOut()))) {
      return new Symptom.Match(tool, regex.get());
    }
    Signature signature = trial.diagnosis().signature();
    return trial.timedOut() && timeout != null
        ? new Symptom.Hang(signature, regex, signature::matches)
        : new Symptom.Crash(signature, regex, signature::matches);
  }

  /** Whether a run of the original fails as asked. */
  public boolean areMetBy(Trial trial) {
    return symptomIn(trial).isShownBy(trial);
  }

  /** The commands that the user has given. */
  public Stream<Command> commands() {
    return Stream.of(command, passesOn).filter(Objects::nonNull);
  }

  /** The same criteria with other commands, and so with no script. */
  public FailureSpec withCommands(@Nullable Command failing, @Nullable Command passing) {
    return new FailureSpec(
        failing, regex, loose, passing, List.of(), timeout, memoryBytes, llvmBin, verify);
  }

  /** The same criteria with each command rewritten. */
  public FailureSpec mapCommands(UnaryOperator<Command> rewrite) {
    return new FailureSpec(
        command == null ? null : rewrite.apply(command),
        regex,
        loose,
        passesOn == null ? null : rewrite.apply(passesOn),
        test,
        timeout,
        memoryBytes,
        llvmBin,
        verify);
  }

  /** The same criteria with a script in the place of any command. */
  public FailureSpec withTest(List<String> script) {
    return new FailureSpec(
        null, regex, loose, passesOn, script, timeout, memoryBytes, llvmBin, verify);
  }

  /** The same criteria with another limit of time. */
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
        Stream.concat(commands(), failing.filter(script -> !test.isEmpty()).stream())
            .flatMap(each -> each.stages().stream())
            .map(host::programOf);
    return Stream.concat(
            named, failing.isPresent() ? Stream.empty() : host.toolbox().installed().stream())
        .toList();
  }
}
