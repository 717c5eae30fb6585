package reduce.workflow.kinds;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import reduce.oracles.UserError;
import reduce.oracles.host.Host;
import reduce.oracles.judge.CallCounter;
import reduce.oracles.judge.TestRunner;
import reduce.oracles.judge.Trial;
import reduce.oracles.process.Limits;
import reduce.oracles.process.ScratchFiles;
import reduce.oracles.process.Workspace;
import reduce.shell.Command;
import reduce.shell.Stage;
import reduce.workflow.files.FileNames;
import reduce.workflow.request.FailureSpec;

/**
 * An input, with what it takes to run the user's commands on it.
 *
 * @param spec their commands have {@code @@} for the input
 * @param limits for a run of the original: no limit of time but the user's
 */
public record TestSetup(Input input, FailureSpec spec, TestRunner runner, Limits limits) {
  /**
   * Sets up the runs.
   *
   * @param host its working directory is that of the commands
   * @throws UserError if a program is missing
   */
  public static TestSetup of(Host host, Input input, FailureSpec spec) {
    Limits limits =
        new Limits(
            requireNonNullElse(spec.timeout(), Limits.NONE.time()),
            requireNonNullElseGet(spec.memoryBytes(), Limits::memoryShare));
    return of(host, input, spec, limits, new CallCounter());
  }

  /** A later link's subject, which has the same limits, and adds to the same count of calls. */
  public TestSetup next(Input other, Command command) {
    return of(host(), other, spec.withCommands(command, null), limits, runner.counter());
  }

  private static TestSetup of(
      Host host, Input input, FailureSpec spec, Limits limits, CallCounter counter) {
    spec.programsOn(host);
    boolean isScript = !spec.test().isEmpty();
    Workspace workspace =
        Workspace.in(
            host.directory(),
            host.builds().programs(),
            isScript ? input.name() : input.plainName(),
            isScript);
    TestRunner runner = new TestRunner(host, workspace, UnaryOperator.identity(), counter);
    return new TestSetup(input, spec, input.kind().equip(runner, input), limits);
  }

  /** Where the commands run. */
  public Host host() {
    return runner.host();
  }

  /** The failing command or the test script; empty if the user has named neither. */
  public Optional<Command> givenCommand() {
    return spec.commandIn(host().directory());
  }

  /** Runs a command on the original. */
  public Trial run(Command command) throws InterruptedException {
    return runner.run(command, input.bytes(), limits);
  }

  /**
   * The user's limits, or else time enough for a busy machine, and little for a candidate that
   * hangs.
   */
  public Limits limitsAfter(Trial first) {
    return spec.timeout() == null
        ? limits.withTime(first.run().time().multipliedBy(5).plusSeconds(2))
        : limits;
  }

  /** A command, and the one that must keep succeeding. */
  public Stream<Command> with(Command command) {
    return Stream.concat(Stream.of(command), Stream.ofNullable(spec.passesOn()));
  }

  /** The stages whose programs are tools. A script or shell text only hides some. */
  public Stream<Stage> tools(Stream<Stage> stages) {
    return stages.filter(stage -> !stage.isShell() && spec.test().isEmpty());
  }

  /** The programs that the commands run. Of shell text, those are the words that name one. */
  public List<Path> programs(Command command) {
    return with(command)
        .flatMap(each -> each.stages().stream())
        .flatMap(
            stage ->
                stage.isShell()
                    ? stage.words().stream()
                        .flatMap(text -> Stream.of(text.split("[^\\w./+-]+")))
                        .flatMap(word -> host().builds().programs().find(word).stream())
                    : Stream.of(host().programOf(stage)))
        .toList();
  }

  /** The programs and files that the commands name in their arguments, scripts and wrappers. */
  public List<Path> needs(Command command) {
    return with(command)
        .map(runner.workspace()::filesFor)
        .flatMap(
            scratchFiles ->
                Stream.concat(scratchFiles.programs().stream(), scratchFiles.files().stream()))
        .filter(file -> !FileNames.name(file).equals(input.name()))
        .distinct()
        .toList();
  }

  /** The known tools that a command runs behind a script, shell text or a launcher such as env. */
  public List<Path> hiddenTools(Command command) {
    ScratchFiles scratchFiles = runner.workspace().filesFor(command);
    return command.stages().stream().allMatch(stage -> host().toolbox().knows(stage.program()))
        ? List.of()
        : Stream.concat(
                scratchFiles.programs().stream(),
                scratchFiles.files().stream().filter(Files::isExecutable))
            .filter(program -> host().toolbox().knows(program.toString()))
            .toList();
  }
}
