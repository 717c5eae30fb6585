package reduce.workflow.stored;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import reduce.workflow.files.AtomicFiles;
import reduce.workflow.files.FileNames;
import reduce.workflow.request.Listener;

/**
 * The results in a reduction's directory. The journal knows each version that a run has written, so
 * any other is the user's, and is copied aside before it is replaced.
 */
public record ResultFiles(Path directory, Journal journal, Listener listener) {
  public boolean exists(String name) {
    return Files.exists(directory.resolve(name));
  }

  public Optional<byte[]> read(String name) {
    try {
      return exists(name)
          ? Optional.of(Files.readAllBytes(directory.resolve(name)))
          : Optional.empty();
    } catch (IOException e) {
      throw new UncheckedIOException("cannot read " + directory.resolve(name), e);
    }
  }

  public void write(String name, byte[] bytes) {
    try {
      // First, so that a kill leaves no result that looks edited.
      journal.noteWritten(bytes);
      if (read(name).filter(there -> !journal.hasWritten(there)).isPresent()) {
        setAside(name);
      }
      AtomicFiles.write(directory.resolve(name), bytes);
    } catch (IOException e) {
      throw new UncheckedIOException("cannot write in " + directory, e);
    }
  }

  private void setAside(String name) throws IOException {
    String aside = FileNames.marked(name, "edited");
    for (int number = 2; exists(aside); number++) {
      aside = FileNames.marked(name, "edited-" + number);
    }
    Files.copy(directory.resolve(name), directory.resolve(aside));
    listener.warning(name + " may hold changes of yours, and is kept as " + aside);
  }
}
