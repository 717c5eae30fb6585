package reduce.workflow.capture;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;

import java.io.File;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.oracles.host.Host;
import reduce.oracles.process.Child;
import reduce.oracles.process.ScratchFiles;
import reduce.oracles.process.Tracer;
import reduce.shell.Stage;
import reduce.workflow.privacy.ResponseFiles;

/** Turns what a traced program does into the calls of known tools that are worth a closer look. */
final class CallRecorder implements Tracer.Events {
  /** Shells and build systems set some for themselves, and each replay has its own TMPDIR. */
  private static final Pattern SETTING =
      Pattern.compile(
          "(?s)(?!(?:_|PWD|OLDPWD|SHLVL|TMPDIR|MFLAGS|MAKE\\w+)=|.*detect_leaks=0$)[A-Za-z_]\\w*=.*");

  private record Running(TracedCall call, Optional<TracedCall> outer, Future<?> alarm) {}

  private final Host host;
  private final FileCopies copies;
  private final Duration timeout;
  private final Set<String> ownSettings = new HashSet<>();
  private final Map<Integer, Running> running = new HashMap<>();
  private final List<TracedCall> kept = new ArrayList<>();
  private final SortedMap<String, Integer> tools = new TreeMap<>();
  private final SortedSet<String> otherPrograms = new TreeSet<>();

  /**
   * A call that outlasts the timeout is killed.
   *
   * @param added the variables that the capture itself gives the program
   */
  CallRecorder(Host host, FileCopies copies, Duration timeout, Map<String, String> added) {
    this.host = host;
    this.copies = copies;
    this.timeout = timeout;
    host.environment().forEach((name, value) -> ownSettings.add(name + "=" + value));
    added.forEach((name, value) -> ownSettings.add(name + "=" + value));
  }

  /** The calls that failed, wrote SPIR-V, or have not ended. */
  List<TracedCall> calls() {
    return Stream.concat(kept.stream(), running.values().stream().map(Running::call)).toList();
  }

  /** How often each known tool was called. */
  SortedMap<String, Integer> tools() {
    return tools;
  }

  SortedSet<String> otherPrograms() {
    return otherPrograms;
  }

  @Override
  public boolean executes(int process, int within, String given) throws IOException {
    Path proc = Path.of("/proc/" + process);
    Optional<TracedCall> outer = callOf(within);
    try {
      Path directory = Files.readSymbolicLink(proc.resolve("cwd"));
      Optional<Path> program = toolBehind(directory.resolve(given), proc);
      if (program.isEmpty()) {
        otherPrograms.add(new File(given).getName());
        return false;
      }
      List<String> words = new ArrayList<>(List.of(program.get().toString()));
      words.addAll(argumentsOf(proc, given, program.get()));
      Stage stage = Stage.of(ResponseFiles.expanded(words, directory));
      // A wrapper and the tool behind it, or a driver and its own job, are one call.
      if (outer.filter(call -> host.toolOf(call.stage).equals(host.toolOf(stage))).isPresent()) {
        return false;
      }
      Stage set = stage.withEnvironment(settingsOf(proc));
      start(process, new TracedCall(process, set, directory, copies), outer);
      return true;
    } catch (NoSuchFileException | AccessDeniedException goneOrClosed) {
      return false;
    }
  }

  private void start(int process, TracedCall call, Optional<TracedCall> outer) {
    Future<?> alarm = killLater(ProcessHandle.of(process), timeout);
    Optional.ofNullable(running.put(process, new Running(call, outer, alarm)))
        .ifPresent(replaced -> replaced.alarm().cancel(false));
    tools.merge(new File(call.stage.program()).getName(), 1, Integer::sum);
  }

  static Future<?> killLater(Optional<ProcessHandle> process, Duration timeout) {
    return CompletableFuture.runAsync(
        () -> process.ifPresent(Child::killTree),
        CompletableFuture.delayedExecutor(timeout.toMillis(), TimeUnit.MILLISECONDS));
  }

  /** A link such as cc may lead to a known tool. */
  private Optional<Path> toolBehind(Path program, Path proc) throws IOException {
    return Stream.of(program, Files.readSymbolicLink(proc.resolve("exe")))
        .filter(path -> host.toolbox().knows(path.toString()))
        .findFirst();
  }

  /** The kernel puts a script's interpreter before its name. */
  private static List<String> argumentsOf(Path proc, String given, Path program)
      throws IOException {
    List<String> words = wordsIn(proc.resolve("cmdline"));
    int own = ScratchFiles.isScript(program) ? words.indexOf(given) : 0;
    return words.stream().skip(own + 1L).toList();
  }

  private List<String> settingsOf(Path proc) throws IOException {
    return wordsIn(proc.resolve("environ")).stream()
        .filter(not(ownSettings::contains))
        .filter(SETTING.asMatchPredicate())
        .toList();
  }

  private static List<String> wordsIn(Path file) throws IOException {
    List<String> words = List.of(new String(Files.readAllBytes(file), UTF_8).split("\0", -1));
    return words.subList(0, words.size() - 1);
  }

  @Override
  public boolean reads(int call, int process, String file) throws IOException {
    Optional<TracedCall> reader = callOf(call);
    return reader.isPresent() && reader.get().reads(process, Path.of(file));
  }

  @Override
  public void writes(int call, String file) {
    callOf(call).ifPresent(writer -> writer.written.add(Path.of(file).normalize()));
  }

  @Override
  public void input(int call, int process, byte[] bytes) throws IOException {
    Optional<TracedCall> reader = callOf(call);
    if (reader.isPresent()) {
      reader.get().input(process, bytes);
    }
  }

  @Override
  public void output(int call, int process, byte[] bytes) throws IOException {
    Optional<TracedCall> writer = callOf(call);
    if (writer.isPresent()) {
      writer.get().output(process, bytes);
    }
  }

  @Override
  public void exits(int process, int status) throws IOException {
    Running ended = requireNonNull(running.remove(process));
    TracedCall call = ended.call();
    ended.alarm().cancel(false);
    if (status == 0) {
      call.succeeds();
    } else {
      call.fails();
      ended.outer().ifPresent(outer -> outer.hasFailedInside = true);
    }
    if (status == 0 ? call.spirv.isPresent() : !call.hasFailedInside) {
      kept.add(call);
    }
  }

  @Override
  public boolean isBusy() {
    return !running.isEmpty();
  }

  private Optional<TracedCall> callOf(int process) {
    return Optional.ofNullable(running.get(process)).map(Running::call);
  }
}
