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
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import reduce.shell.Command;
import reduce.shell.Stage;

/** Runs commands, stage by stage and with no shell, each call in a directory of its own. */
public record ProcessRunner(Scratch scratch, Map<String, String> environment) implements Runner {
  private static final Logger LOG = LoggerFactory.getLogger(Runner.class);

  /** Symbolising a stack takes five times as long as the run, and offsets identify it as well. */
  private static final Map<String, String> NO_SYMBOLS = Map.of("LLVM_DISABLE_SYMBOLIZATION", "1");

  /** A tool that fails for this reason has given no verdict. */
  private static final String DISK_FULL = "No space left on device";

  private static final long LITTLE_SPACE = 1 << 20;

  @Override
  public Run run(Call call) throws InterruptedException {
    try {
      Path directory = scratch.newDirectory();
      try {
        Run run = runStages(call, call.workspace().fill(directory, call.testCase()));
        LOG.debug(
            "{} on {} bytes: stage {} ends with {} after {} ms",
            call.testCase().command(),
            call.testCase().input().bytes().length,
            run.stage() + 1,
            run.status(),
            run.time().toMillis());
        return run;
      } finally {
        scratch.release(directory);
      }
    } catch (IOException e) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      throw new UncheckedIOException(e);
    }
  }

  private Run runStages(Call call, Path directory) throws IOException, InterruptedException {
    Command command = call.testCase().command();
    Workspace workspace = call.workspace();
    Limits limits = call.limits();
    long started = System.nanoTime();
    String input = workspace.pathOf(call.testCase().input(), directory);
    String earlier = "";
    String pipe = null;
    for (int index = 0; ; index++) {
      Stage stage =
          command.stages().get(index).mapOperands(word -> word.replace(Command.INPUT, input));
      String source = stage.redirected("<").orElse(null);
      if (source != null && !Files.isReadable(directory.resolve(source))) {
        String complaint = "cannot open " + source + "\n";
        return new Run(
            index, Run.Termination.EXITED, 1, complaint, earlier, since(started), Optional.empty());
      }
      String nextPipe = ".pipe" + index;
      try (Streams streams = new Streams(directory);
          Child child = start(stage, call, directory)) {
        streams.connect(child, stage, pipe, nextPipe);
        Run.Termination termination =
            child.await(limits.withTime(limits.time().minus(since(started))));
        boolean failed = termination != Run.Termination.EXITED || child.status() != 0;
        if (failed
            && streams.text().contains(DISK_FULL)
            && directory.toFile().getUsableSpace() < LITTLE_SPACE) {
          throw new IOException(DISK_FULL + " for " + directory);
        }
        if (failed || index == command.stages().size() - 1) {
          Optional<byte[]> file =
              call.product().isEmpty()
                  ? Optional.empty()
                  : read(directory.resolve(call.product().get()));
          return new Run(
              index, termination, child.status(), streams.text(), earlier, since(started), file);
        }
        earlier += streams.text();
      }
      pipe = stage.piped() ? nextPipe : null;
    }
  }

  private Child start(Stage stage, Call call, Path directory) throws IOException {
    Workspace workspace = call.workspace();
    Map<String, String> settings = new HashMap<>(NO_SYMBOLS);
    settings.putAll(workspace.variables());
    for (String setting : stage.environment()) {
      int equals = setting.indexOf('=');
      settings.put(setting.substring(0, equals), setting.substring(equals + 1));
    }
    List<String> words = new ArrayList<>(stage.words());
    words.set(
        0,
        workspace
            .programOf(stage, call.testCase().command(), directory, Programs.of(environment))
            .toString());
    return Child.start(words, environment, settings, directory);
  }

  private static Optional<byte[]> read(Path file) throws IOException {
    return Files.isRegularFile(file) ? Optional.of(Files.readAllBytes(file)) : Optional.empty();
  }

  private static Duration since(long started) {
    return Duration.ofNanos(System.nanoTime() - started);
  }
}
