package reduce.workflow.kinds;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import reduce.oracles.host.Host;
import reduce.oracles.host.Toolbox;
import reduce.oracles.judge.CallCounter;
import reduce.oracles.judge.FailureSpec;
import reduce.oracles.judge.TestRunner;
import reduce.oracles.judge.Trial;
import reduce.oracles.kernel.DeviceStage;
import reduce.oracles.process.Limits;
import reduce.oracles.process.ScratchFiles;
import reduce.oracles.process.TestCase;
import reduce.oracles.process.TestFile;
import reduce.oracles.process.Workspace;
import reduce.shell.Command;
import reduce.shell.Stage;
import reduce.workflow.files.FileNames;

/**
 * The user's input and commands, bound to each other and to this machine.
 *
 * @param spec its commands have {@code @@} for the input
 * @param limits for a run of the original: no limit of time but the user's
 */
public record TestSetup(Input input, FailureSpec spec, TestRunner runner, Limits limits) {
  /** Sets up runs in a host's working directory, unless a program is missing. */
  public static TestSetup of(Host host, Input input, FailureSpec spec) {
    Limits limits =
        new Limits(
            requireNonNullElse(spec.timeout(), Limits.NONE.time()),
            requireNonNullElseGet(spec.memoryBytes(), Limits::memoryShare));
    return of(host, input, spec, limits, new CallCounter());
  }

  /** The setup of a later step of the chain, with the same limits and the same call counter. */
  public TestSetup next(Input other, Command command) {
    return next(other, spec.withCommands(command, null));
  }

  public TestSetup next(Input other, FailureSpec otherSpec) {
    return of(host(), other, otherSpec, limits, runner.counter());
  }

  public TestSetup withInput(byte[] bytes) {
    return of(host(), input.withBytes(bytes), spec, limits, runner.counter());
  }

  private static TestSetup of(
      Host host, Input input, FailureSpec spec, Limits limits, CallCounter counter) {
    spec.programsOn(host);
    Workspace workspace = Workspace.in(host.directory(), host.builds().programs(), spec.isScript());
    TestRunner runner = new TestRunner(host, workspace, UnaryOperator.identity(), counter);
    return new TestSetup(input, spec, input.kind().equip(runner, input), limits);
  }

  public Host host() {
    return runner.host();
  }

  /** The failing command or the test script; empty if the user has named neither. */
  public Optional<Command> givenCommand() {
    return spec.commandIn(host().directory());
  }

  /** The failing command, if that compares what a kernel computes. */
  public Optional<Command> comparison() {
    return givenCommand().filter(command -> DeviceStage.comparisonIn(command).isPresent());
  }

  /** The input's name in a scratch directory. A test script may look for its own name. */
  public String inputName() {
    return spec.isScript() ? input.name() : input.plainName();
  }

  /** The test case of a command on the original, with the other files that it names. */
  public TestCase testCase(Command command) {
    return new TestCase(
        command, new TestFile(inputName(), input.bytes()), new NamedFiles(this).in(command));
  }

  public Trial run(Command command) throws InterruptedException {
    return runner.run(testCase(command), limits);
  }

  /** The user's limits, or else a few times what the first run took. */
  public Limits limitsAfter(Trial first) {
    return spec.timeout() == null
        ? limits.withTime(first.run().time().multipliedBy(5).plusSeconds(2))
        : limits;
  }

  /** A command, and the one that must keep succeeding. */
  public Stream<Command> with(Command command) {
    return Stream.concat(Stream.of(command), Stream.ofNullable(spec.passesOn()));
  }

  /** The programs of the stages that are tools. A script or a shell command only hides some. */
  public Stream<Path> tools(Stream<Stage> stages) {
    return stages
        .filter(stage -> !stage.isShell() && !spec.isScript() && DeviceStage.of(stage).isEmpty())
        .map(host()::programOf);
  }

  /** The programs that the commands run. In a shell command, those are the words that name one. */
  public List<Path> programs(Command command) {
    return with(command).flatMap(each -> each.stages().stream()).flatMap(this::programs).toList();
  }

  private Stream<Path> programs(Stage stage) {
    return stage.isShell()
        ? Stream.of(String.join(" ", stage.words()).split("[^\\w./+-]+"))
            .flatMap(word -> host().builds().programs().find(word).stream())
        : Stream.of(host().programOf(stage));
  }

  /** The programs and files that the commands name in their arguments, scripts and wrappers. */
  public List<Path> needs(Command command) {
    return with(command)
        .map(runner.workspace()::filesFor)
        .flatMap(ScratchFiles::named)
        .filter(file -> !FileNames.name(file).equals(input.name()))
        .distinct()
        .toList();
  }

  /** The known tools that a command runs behind a script, a shell or a launcher such as env. */
  public List<Path> hiddenTools(Command command) {
    Toolbox toolbox = host().toolbox();
    return runner
        .workspace()
        .filesFor(command)
        .named()
        .filter(program -> Files.isExecutable(program) && toolbox.knows(program.toString()))
        .filter(any -> !command.stages().stream().map(Stage::program).allMatch(toolbox::knows))
        .toList();
  }
}
