package reduce.oracles.process;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import reduce.shell.Command;
import reduce.shell.Stage;

/** Runs commands, stage by stage and with no shell, each call in a directory of its own. */
public final class ProcessRunner implements Runner {
  private static final Logger LOG = LoggerFactory.getLogger(Runner.class);

  /** Symbolising a stack takes five times as long as the run, and offsets identify it as well. */
  private static final Map<String, String> NO_SYMBOLS = Map.of("LLVM_DISABLE_SYMBOLIZATION", "1");

  /** A tool that fails for this reason has given no verdict. */
  private static final String DISK_FULL = "No space left on device";

  private static final long LITTLE_SPACE = 1 << 20;
  private static final String PIPE = ".pipe";

  private final Scratch scratch;
  private final Map<String, String> environment;
  private final BuiltIn builtIn;
  private final ForkServers servers;

  /** A fork server has ended in the middle of a call, which has therefore given no verdict. */
  private static final class LostServer extends IOException {}

  private record Running(
      ProcessRunner runner, Call call, Path path, long started, Predicate<Stage> isForked)
      implements CallDirectory {
    @Override
    public Limits limits() {
      return call.limits().withTime(call.limits().time().minus(since(started)));
    }

    @Override
    public Run run(Command command) throws IOException, InterruptedException {
      return runner.runStages(
          Call.of(call.testCase().with(command), limits()), path, stage -> false);
    }
  }

  public ProcessRunner(Scratch scratch, Map<String, String> environment) {
    this(scratch, environment, BuiltIn.NONE);
  }

  public ProcessRunner(Scratch scratch, Map<String, String> environment, BuiltIn builtIn) {
    this.scratch = scratch;
    this.environment = environment;
    this.builtIn = builtIn;
    this.servers = new ForkServers(scratch);
  }

  @Override
  public Run run(Call call) throws InterruptedException {
    Forking forking = call.forking();
    try {
      Optional<Forking.Sample> sample = forking.takeSample();
      if (sample.isPresent()) {
        compareWithFork(sample.get(), forking);
      }
      Run run = run(call, forking::trusts);
      forking.learnFrom(call, run);
      return run;
    } catch (IOException e) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      throw new UncheckedIOException(e);
    }
  }

  /** Repeats a call with the programs forked on which no decision has been made, and decides. */
  private void compareWithFork(Forking.Sample sample, Forking forking)
      throws IOException, InterruptedException {
    List<Stage> tried = new ArrayList<>();
    for (Stage stage : sample.stagesRun().stream().filter(forking::isUndecided).toList()) {
      if (prepareServer(stage, sample.call())) {
        tried.add(stage);
      } else {
        forking.decide(stage, false);
      }
    }
    if (!tried.isEmpty()) {
      Run forked = run(sample.call(), stage -> forking.trusts(stage) || forking.isUndecided(stage));
      boolean agrees = forking.agrees(sample, forked);
      tried.forEach(stage -> forking.decide(stage, agrees));
    }
  }

  /** Whether a stage can have a server, which then loads in the background. */
  private boolean prepareServer(Stage stage, Call call) throws IOException {
    return !stage.isShell()
        && !stage.program().equals(Programs.OWN)
        && servers.prepare(startOf(stage, call, Path.of("")));
  }

  private Run run(Call call, Predicate<Stage> isForked) throws IOException, InterruptedException {
    Path directory = scratch.newDirectory();
    try {
      Run run = runStages(call, call.workspace().fill(directory, call.testCase()), isForked);
      LOG.debug(
          "{} on {} bytes{}: stage {} ends with {} after {} ms",
          call.testCase().command(),
          call.testCase().input().bytes().length,
          call.testCase().command().stages().stream().anyMatch(isForked) ? ", forked" : "",
          run.stage() + 1,
          run.status(),
          run.time().toMillis());
      return run;
    } catch (LostServer e) {
      return run(call, stage -> false);
    } finally {
      scratch.release(directory);
    }
  }

  private Run runStages(Call call, Path directory, Predicate<Stage> isForked)
      throws IOException, InterruptedException {
    String input = call.workspace().pathOf(call.testCase().input(), directory);
    Command command =
        call.testCase().command().mapOperands(word -> word.replace(Command.INPUT, input));
    Running running = new Running(this, call, directory, System.nanoTime(), isForked);
    String earlier = "";
    for (int index = 0; ; index++) {
      Optional<BuiltIn.Ending> served = builtIn.serve(command.slice(0, index + 1), running);
      BuiltIn.Ending ending = served.isPresent() ? served.get() : runStage(command, index, running);
      boolean failed = ending.termination() != Run.Termination.EXITED || ending.status() != 0;
      if (failed
          && ending.output().contains(DISK_FULL)
          && directory.toFile().getUsableSpace() < LITTLE_SPACE) {
        throw new IOException(DISK_FULL + " for " + directory);
      }
      if (failed || index == command.stages().size() - 1) {
        return new Run(
            index,
            ending.termination(),
            ending.status(),
            ending.output(),
            earlier,
            since(running.started()),
            call.product().isEmpty()
                ? Optional.empty()
                : read(directory.resolve(call.product().get())));
      }
      earlier += ending.output();
    }
  }

  private BuiltIn.Ending runStage(Command command, int index, Running running)
      throws IOException, InterruptedException {
    Stage stage = command.stages().get(index);
    String source = stage.redirected("<").orElse(null);
    if (source != null && !Files.isReadable(running.path().resolve(source))) {
      return new BuiltIn.Ending(Run.Termination.EXITED, 1, "cannot open " + source + "\n");
    }
    boolean readsPipe = index > 0 && command.stages().get(index - 1).piped();
    ForkServer.Start start = startOf(stage, running.call(), running.path());
    try (Streams streams = new Streams(running.path());
        Child child = start(stage, start, running)) {
      streams.connect(child, stage, readsPipe ? PIPE + (index - 1) : null, PIPE + index);
      Run.Termination termination = child.await(running.limits());
      if (child.status() == ForkedProcess.LOST) {
        servers.giveUpOn(start);
        throw new LostServer();
      }
      return new BuiltIn.Ending(termination, child.status(), streams.text());
    }
  }

  private Child start(Stage stage, ForkServer.Start start, Running running)
      throws IOException, InterruptedException {
    List<String> words = new ArrayList<>(stage.words());
    words.set(0, start.program().toString());
    if (running.isForked().test(stage)) {
      Optional<Child> forked = servers.fork(start, words, running.path());
      if (forked.isPresent()) {
        return forked.get();
      }
    } else if (running.call().forking().isUndecided(stage)) {
      prepareServer(stage, running.call());
    }
    return Child.start(words, environment, start.settings(), running.path());
  }

  private ForkServer.Start startOf(Stage stage, Call call, Path directory) {
    Workspace workspace = call.workspace();
    Map<String, String> settings = new HashMap<>(NO_SYMBOLS);
    settings.putAll(workspace.variables());
    for (String setting : stage.environment()) {
      int equals = setting.indexOf('=');
      settings.put(setting.substring(0, equals), setting.substring(equals + 1));
    }
    Path program =
        workspace.programOf(stage, call.testCase().command(), directory, Programs.of(environment));
    return new ForkServer.Start(program, environment, settings);
  }

  private static Optional<byte[]> read(Path file) throws IOException {
    return Files.isRegularFile(file) ? Optional.of(Files.readAllBytes(file)) : Optional.empty();
  }

  private static Duration since(long started) {
    return Duration.ofNanos(System.nanoTime() - started);
  }
}
