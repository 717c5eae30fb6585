package reduce.oracles.process;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;
import reduce.oracles.UserError;

/** A temporary directory with a subdirectory for each call. Closing it removes everything. */
public final class Scratch implements AutoCloseable {
  /** Looking for daemons takes milliseconds, so it is done once in so many calls. */
  private static final int CALLS_BETWEEN_SWEEPS = 64;

  /** A live run holds a lock on this file of its directory. */
  private static final String LOCK = "lock";

  /** A process loses its lock when it closes any handle of the file, so it never tries its own. */
  private static final String OWN = "reduce-" + ProcessHandle.current().pid() + "-";

  /** Waits until our end of its pipe closes, which it does even if we are killed, and cleans up. */
  private static final String WATCHDOG =
"""
read -r _
ended=
while found=$(grep -lsaF "%s=$1/" /proc/[0-9]*/environ
  grep -lsE "^%s +$2[0-9]+ " /proc/[0-9]*/limits); [ "$found" != "$ended" ]; do
  for file in $found; do
    process=${file%%/*}
    kill -KILL "${process##*/}"
  done
  ended=$found
done
chmod -R u+rwX "$1"
rm -rf "$1"
"""
          .formatted(Marks.VARIABLE, Marks.LIMIT);

  private final Path root;
  private final Child watchdog;
  private final FileChannel lock;
  private final AtomicInteger count = new AtomicInteger();
  private final AtomicInteger released = new AtomicInteger();
  private final Set<Path> inUse = ConcurrentHashMap.newKeySet();

  private Scratch(Path root, Child watchdog, FileChannel lock) {
    this.root = root;
    this.watchdog = watchdog;
    this.lock = lock;
  }

  public static Scratch open(Map<String, String> environment) {
    String variable = environment.getOrDefault("TMPDIR", "");
    Path parent =
        Path.of(variable.isEmpty() ? System.getProperty("java.io.tmpdir") : variable)
            .toAbsolutePath();
    try {
      Path root = Files.createTempDirectory(parent, OWN);
      // Under another name until it is locked, or it would look abandoned.
      FileChannel lock =
          FileChannel.open(
              root.resolve("starting"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      lock.lock();
      Files.move(root.resolve("starting"), root.resolve(LOCK));
      Child watchdog =
          Child.start(
              List.of(
                  "/bin/sh",
                  "-c",
                  WATCHDOG,
                  "reduce-watchdog",
                  root.toString(),
                  Marks.prefixOf(root)),
              Map.of("PATH", "/usr/bin:/bin"),
              Map.of(),
              root);
      removeAbandonedIn(parent);
      return new Scratch(root, watchdog, lock);
    } catch (IOException e) {
      throw UserError.badInput(
          "cannot make a scratch directory in %s; set TMPDIR to a directory that can be written"
              .formatted(parent));
    }
  }

  private static void removeAbandonedIn(Path parent) {
    Stream.ofNullable(parent.toFile().list())
        .flatMap(Stream::of)
        .filter(
            name ->
                name.startsWith("reduce-")
                    && name.matches("reduce-\\d+-\\d+")
                    && !name.startsWith(OWN))
        .map(parent::resolve)
        .forEach(Scratch::removeIfAbandoned);
  }

  /** Ends the processes of a run that was killed, and deletes its directory. */
  private static void removeIfAbandoned(Path other) {
    try (FileChannel file = FileChannel.open(other.resolve(LOCK), StandardOpenOption.WRITE)) {
      if (file.tryLock() != null) {
        remove(other);
      }
    } catch (IOException notOurs) {
      LoggerFactory.getLogger(Scratch.class).debug("leaving {}", other, notOurs);
    }
  }

  /** The scratch directory of this process that holds a path. */
  static Path rootOf(Path directory) {
    return Stream.iterate(directory, Objects::nonNull, Path::getParent)
        .filter(path -> String.valueOf(path.getFileName()).startsWith(OWN))
        .findFirst()
        .orElseThrow();
  }

  public Path newDirectory() throws IOException {
    Path directory = root.resolve(Integer.toString(count.incrementAndGet()));
    inUse.add(directory);
    return Files.createDirectory(directory);
  }

  /** Deletes a directory whose call is over. */
  public void release(Path directory) {
    inUse.remove(directory);
    delete(directory.toFile());
    if (released.incrementAndGet() % CALLS_BETWEEN_SWEEPS == 0) {
      Marks.endAll(root, call -> !call.equals(root) && inUse.stream().noneMatch(call::startsWith));
    }
  }

  /** Deletes what it can: a tool may have removed files, or their permissions. */
  private static void delete(File file) {
    if (!file.delete() && !Files.isSymbolicLink(file.toPath())) {
      boolean open = file.setWritable(true) && file.setReadable(true) && file.setExecutable(true);
      Stream.ofNullable(open ? file.listFiles() : null)
          .flatMap(Stream::of)
          .forEach(Scratch::delete);
      file.delete();
    }
  }

  @Override
  public void close() {
    try (lock) {
      watchdog.kill();
      remove(root);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void remove(Path root) {
    Marks.endAll(root, call -> true);
    delete(root.toFile());
  }
}
