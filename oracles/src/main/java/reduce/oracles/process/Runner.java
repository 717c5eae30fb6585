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
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import reduce.command.Command;
import reduce.command.Stage;

/** Runs commands, stage by stage and with no shell, each call in a folder of its own. */
public final class Runner {
  private static final Logger LOG = LoggerFactory.getLogger(Runner.class);

  /** Symbolising a stack takes five times as long as the run, and offsets identify it as well. */
  private static final Map<String, String> NO_SYMBOLS = Map.of("LLVM_DISABLE_SYMBOLIZATION", "1");

  /** A tool that fails for this reason has given no verdict. */
  private static final String DISK_FULL = "No space left on device";

  private static final long LITTLE_SPACE = 1 << 20;

  private final Scratch scratch;
  private final Workspace workspace;
  private final Map<Command, List<Path>> entriesRead = new ConcurrentHashMap<>();
  private final AtomicInteger calls = new AtomicInteger();

  /** A runner whose calls take place in a scratch folder. */
  public Runner(Scratch scratch, Workspace workspace) {
    this.scratch = scratch;
    this.workspace = workspace;
  }

  /** How many commands have been run. */
  public int calls() {
    return calls.get();
  }

  /** Where the program of a stage is. */
  public Path programOf(Stage stage) {
    return Programs.of(stage, workspace.directory());
  }

  /** Runs a command on an input, up to the first stage that fails. */
  public Run run(Command command, byte[] input, Limits limits) throws InterruptedException {
    return produce(command, input, limits, null);
  }

  /** Runs a command, and keeps one of the files that it writes. */
  public Run produce(Command command, byte[] input, Limits limits, @Nullable String product)
      throws InterruptedException {
    calls.incrementAndGet();
    try {
      Path folder = scratch.newFolder();
      try {
        Files.write(folder.resolve(workspace.inputName()), input);
        for (Path entry : entriesRead.computeIfAbsent(command, workspace::entriesReadBy)) {
          Workspace.lend(entry, folder);
        }
        Run run = runStages(command, folder, limits, product);
        LOG.debug(
            "{} on {} bytes: stage {} ends with {} after {} ms",
            command,
            input.length,
            run.stage() + 1,
            run.status(),
            run.time().toMillis());
        return run;
      } finally {
        scratch.release(folder);
      }
    } catch (IOException e) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      throw new UncheckedIOException(e);
    }
  }

  private Run runStages(Command command, Path folder, Limits limits, @Nullable String product)
      throws IOException, InterruptedException {
    long started = System.nanoTime();
    String input = workspace.inputPath(folder);
    String earlier = "";
    String pipe = null;
    for (int index = 0; ; index++) {
      Stage stage =
          command
              .stages()
              .get(index)
              .mapOperands(word -> workspace.anchored(word).replace(Command.INPUT, input));
      String source = stage.redirected("<").orElse(null);
      if (source != null && !Files.isReadable(folder.resolve(source))) {
        String complaint = "cannot open " + source + "\n";
        return new Run(
            index, Run.Ending.EXITED, 1, complaint, earlier, since(started), Optional.empty());
      }
      String nextPipe = ".pipe" + index;
      try (Streams streams = new Streams(folder);
          Child child = start(stage, folder)) {
        streams.connect(child, stage, pipe, nextPipe);
        Run.Ending ending = child.await(limits.withTime(limits.time().minus(since(started))));
        boolean failed = ending != Run.Ending.EXITED || child.status() != 0;
        if (failed
            && streams.text().contains(DISK_FULL)
            && folder.toFile().getUsableSpace() < LITTLE_SPACE) {
          throw new IOException(DISK_FULL + " for " + folder);
        }
        if (failed || index == command.stages().size() - 1) {
          Optional<byte[]> file =
              failed || product == null ? Optional.empty() : read(folder.resolve(product));
          return new Run(
              index, ending, child.status(), streams.text(), earlier, since(started), file);
        }
        earlier += streams.text();
      }
      pipe = stage.piped() ? nextPipe : null;
    }
  }

  private Child start(Stage stage, Path folder) throws IOException {
    Map<String, String> settings = new HashMap<>(NO_SYMBOLS);
    settings.putAll(workspace.settings());
    for (String setting : stage.environment()) {
      int equals = setting.indexOf('=');
      settings.put(setting.substring(0, equals), workspace.anchored(setting.substring(equals + 1)));
    }
    List<String> words = new ArrayList<>(stage.words());
    words.set(0, programOf(stage).toString());
    return Child.start(words, settings, folder);
  }

  private static Optional<byte[]> read(Path file) throws IOException {
    return Files.isRegularFile(file) ? Optional.of(Files.readAllBytes(file)) : Optional.empty();
  }

  private static Duration since(long started) {
    return Duration.ofNanos(System.nanoTime() - started);
  }
}
