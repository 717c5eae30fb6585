package reduce.oracles.process;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.stream.Stream;
import org.apache.commons.exec.CommandLine;
import org.apache.commons.exec.StreamPumper;
import org.apache.commons.exec.launcher.CommandLauncherFactory;
import org.jspecify.annotations.Nullable;

/** A running process, and all that it starts. This is the one class that uses commons-exec. */
public final class Child implements AutoCloseable {
  private static final long POLL_MILLIS = 100;
  private static final int BUFFER_BYTES = 32 * 1024;
  static final ExecutorService PUMPS =
      Executors.newCachedThreadPool(
          work -> {
            Thread thread = new Thread(work, "pump");
            thread.setDaemon(true);
            return thread;
          });

  /** A program cannot start while a process that is being born holds it open for writing. */
  private static final ReadWriteLock BIRTHS = new ReentrantReadWriteLock();

  private final Process process;
  private final Path directory;
  private final List<Future<?>> pumps = new ArrayList<>();

  Child(Process process, Path directory) {
    this.process = process;
    this.directory = directory;
  }

  /** Starts a program in a scratch directory, which is its {@code TMPDIR} too. */
  public static Child start(
      List<String> words,
      Map<String, String> inherited,
      Map<String, String> settings,
      Path directory)
      throws IOException {
    Map<String, String> environment = environmentIn(directory, inherited, settings);
    // In a session of its own, a tool does not get the user's Ctrl-C and die of it as if by a bug.
    Optional<Path> setsid = Programs.of(inherited).find("setsid");
    String[] all =
        Stream.of(Marks.wordsFor(directory), setsid.map(Path::toString).stream(), words.stream())
            .flatMap(some -> some)
            .toArray(String[]::new);
    CommandLine verbatim =
        new CommandLine(all[0]) {
          // The arguments that CommandLine holds are trimmed.
          @Override
          public String[] toStrings() {
            return all;
          }
        };
    BIRTHS.readLock().lock();
    try {
      return new Child(
          CommandLauncherFactory.createVMLauncher().exec(verbatim, environment, directory.toFile()),
          directory);
    } finally {
      BIRTHS.readLock().unlock();
    }
  }

  static Map<String, String> environmentIn(
      Path directory, Map<String, String> inherited, Map<String, String> settings) {
    Map<String, String> environment = new HashMap<>(inherited);
    environment.put("TMPDIR", directory.toString());
    environment.put("PWD", directory.toString());
    environment.putAll(settings);
    environment.put(Marks.VARIABLE, directory.toString());
    return environment;
  }

  /** Writes a file that can be run at once, whatever other threads are starting. */
  public static void writeProgram(Path file, byte[] bytes) throws IOException {
    BIRTHS.writeLock().lock();
    try {
      Files.write(file, bytes);
    } finally {
      BIRTHS.writeLock().unlock();
    }
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-xr-x"));
    if (!Files.isExecutable(file)) {
      throw new IOException(
          file.getFileName()
              + " cannot run from the scratch directory, which is mounted noexec; set TMPDIR to another");
    }
  }

  public OutputStream input() {
    return process.getOutputStream();
  }

  InputStream output() {
    return process.getInputStream();
  }

  public InputStream errors() {
    return process.getErrorStream();
  }

  boolean isParentOf(ProcessHandle other) {
    return other.parent().equals(Optional.of(process.toHandle()));
  }

  /** Feeds the process, and copies what it prints, in the background. */
  void connect(@Nullable InputStream in, OutputStream out, OutputStream err) throws IOException {
    if (in == null) {
      input().close();
    } else {
      PUMPS.execute(new StreamPumper(in, input(), true, BUFFER_BYTES));
    }
    pumps.add(PUMPS.submit(() -> copy(output(), out)));
    pumps.add(PUMPS.submit(() -> copy(errors(), err)));
  }

  private static long copy(InputStream from, OutputStream to) throws IOException {
    try (from) {
      return from.transferTo(to);
    }
  }

  /** Waits until the process exits or passes a limit, and until its output has been copied. */
  Run.Termination await(Limits limits) throws InterruptedException {
    Run.Termination termination = watch(limits);
    if (termination != Run.Termination.EXITED || !drained(POLL_MILLIS)) {
      endAll();
      drained(10 * POLL_MILLIS);
    }
    return termination;
  }

  /** The exit status; 128 and the signal's number if a signal ended the process. */
  public int status() throws InterruptedException {
    return process.waitFor();
  }

  private Run.Termination watch(Limits limits) throws InterruptedException {
    long deadline = System.nanoTime() + limits.time().toNanos();
    long poll = TimeUnit.MILLISECONDS.toNanos(POLL_MILLIS);
    while (!process.waitFor(Math.min(poll, deadline - System.nanoTime()), TimeUnit.NANOSECONDS)) {
      if (deadline - System.nanoTime() <= 0) {
        return Run.Termination.OUT_OF_TIME;
      }
      if (residentBytes() > limits.memoryBytes()) {
        return Run.Termination.OUT_OF_MEMORY;
      }
    }
    return Run.Termination.EXITED;
  }

  /** The memory of the process and its descendants. */
  public long residentBytes() {
    return ProcFileSystem.residentBytes(process.toHandle());
  }

  private boolean drained(long millis) throws InterruptedException {
    try {
      for (Future<?> pump : pumps) {
        pump.get(millis, TimeUnit.MILLISECONDS);
      }
      return true;
    } catch (TimeoutException | ExecutionException heldOpen) {
      return false;
    }
  }

  /** The descendants are listed first, since a dead process has none. */
  public static void killTree(ProcessHandle root) {
    List<ProcessHandle> descendants = root.descendants().toList();
    root.destroyForcibly();
    descendants.forEach(ProcessHandle::destroyForcibly);
  }

  private void endAll() {
    killTree(process.toHandle());
    Marks.endCallIn(directory);
    process.onExit().join();
  }

  /** Ends a process that is known to start no others. */
  public void kill() {
    process.destroyForcibly().onExit().join();
  }

  @Override
  public void close() {
    if (process.isAlive()) {
      endAll();
    }
  }
}
