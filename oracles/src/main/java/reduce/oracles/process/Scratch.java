package reduce.oracles.process;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import reduce.oracles.Refusal;

/** A temporary folder, with a folder inside for each call. Closing it leaves nothing behind. */
public final class Scratch implements AutoCloseable {
  /** Looking for daemons takes milliseconds, so it is done once in so many calls. */
  private static final int CALLS_BETWEEN_SWEEPS = 64;

  private final Path root;
  private final AtomicInteger count = new AtomicInteger();
  private final AtomicInteger released = new AtomicInteger();
  private final Set<Path> inUse = ConcurrentHashMap.newKeySet();

  /** Makes a folder in {@code TMPDIR}. */
  public Scratch() {
    String variable = System.getenv().getOrDefault("TMPDIR", "");
    Path parent =
        Path.of(variable.isEmpty() ? System.getProperty("java.io.tmpdir") : variable)
            .toAbsolutePath();
    try {
      root = Files.createTempDirectory(parent, "reduce-");
    } catch (IOException e) {
      throw Refusal.badInput(
          "cannot make a scratch folder in "
              + parent
              + "; set TMPDIR to a folder that can be written");
    }
  }

  /** The folder's name, which says nothing of the machine. */
  public String name() {
    return root.toFile().getName();
  }

  /** Ends the processes of a scratch folder whose run was killed, and deletes it. */
  public void removeAbandoned(String name) {
    if (name.matches("reduce-\\d+") && !root.endsWith(name)) {
      remove(root.resolveSibling(name));
    }
  }

  /** A new, empty folder. */
  public Path newFolder() throws IOException {
    Path folder = root.resolve(Integer.toString(count.incrementAndGet()));
    inUse.add(folder);
    return Files.createDirectory(folder);
  }

  /** Deletes a folder whose call is over. */
  void release(Path folder) {
    inUse.remove(folder);
    delete(folder.toFile());
    if (released.incrementAndGet() % CALLS_BETWEEN_SWEEPS == 0) {
      Child.endThoseStartedIn(other -> other.startsWith(root) && !inUse.contains(other));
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
    remove(root);
  }

  private static void remove(Path root) {
    Child.endThoseStartedIn(folder -> folder.startsWith(root));
    delete(root.toFile());
  }
}
