package reduce.workflow.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Writes files so that a reader, or a run that is killed, never leaves half of one. */
public final class AtomicFiles {
  private AtomicFiles() {}

  /** Replaces a file's bytes in one step. */
  public static void write(Path file, byte[] bytes) throws IOException {
    Path directory = Files.createDirectories(FileNames.directoryOf(file));
    Path draft =
        directory.resolve("." + FileNames.name(file) + "." + ProcessHandle.current().pid());
    try {
      Files.write(draft, bytes);
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** Whether a path is what a run left when it was killed while it wrote a file of some name. */
  public static boolean isDraftOf(String name, Path path) {
    return FileNames.name(path).startsWith("." + name + ".");
  }

  public static void write(Path file, String text) throws IOException {
    write(file, text.getBytes(UTF_8));
  }
}
