package reduce.workflow.capture;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import reduce.engine.Cache;
import reduce.oracles.ByteText;
import reduce.oracles.tools.OutputValidation;

/** Copies each version of a file once, however many calls read it. */
final class FileCopies {
  private static final long LARGEST = 1L << 30;

  /** Programs, libraries and object files are no inputs, and may rely on where they are. */
  private static final List<String> NATIVE = List.of("\177ELF", "!<arch>");

  private final Path directory;
  private final Map<Map<String, Object>, Optional<Path>> byVersion = new HashMap<>();
  private int files;

  FileCopies(Path directory) {
    this.directory = directory;
  }

  /** A copy of a file as it is now; empty if it cannot be read, or is no input. */
  Optional<Path> of(Path file) throws IOException {
    if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
      return Optional.empty();
    }
    try {
      Map<String, Object> version = Files.readAttributes(file, "unix:dev,ino,size,ctime");
      if (!byVersion.containsKey(version)) {
        String head = ByteText.asText(headOf(file));
        boolean isInput =
            Files.size(file) <= LARGEST && NATIVE.stream().noneMatch(head::startsWith);
        byVersion.put(
            version, isInput ? Optional.of(Files.copy(file, newFile())) : Optional.empty());
      }
      return requireNonNull(byVersion.get(version));
    } catch (NoSuchFileException deletedMeanwhile) {
      return Optional.empty();
    }
  }

  /** A copy of a file that a call may have written, if that is SPIR-V. */
  Optional<Path> ofSpirv(Path file) throws IOException {
    return Files.isRegularFile(file)
            && Files.isReadable(file)
            && OutputValidation.appliesTo(headOf(file))
        ? of(file)
        : Optional.empty();
  }

  /** The one file for a text that has a byte in each char. */
  Path ofText(String text) throws IOException {
    Path file = directory.resolve(Cache.digest(text));
    return Files.exists(file) ? file : Files.write(file, ByteText.of(text));
  }

  Path newFile() {
    return directory.resolve(Integer.toString(++files));
  }

  private static byte[] headOf(Path file) throws IOException {
    try (InputStream bytes = Files.newInputStream(file)) {
      return bytes.readNBytes(OutputValidation.HEAD_BYTES);
    }
  }
}
