package reduce.workflow.steps;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import reduce.workflow.files.FileNames;
import reduce.workflow.files.WholeFiles;
import reduce.workflow.request.Listener;
import reduce.workflow.stored.Journal;

/**
 * The results in a reduction's folder. The journal knows each version that a run has written, so
 * any other is the user's, and is copied aside before it is replaced.
 */
public record ResultFiles(Path folder, Journal journal, Listener listener) {
  boolean exists(String name) {
    return Files.exists(folder.resolve(name));
  }

  Optional<byte[]> read(String name) {
    try {
      return exists(name)
          ? Optional.of(Files.readAllBytes(folder.resolve(name)))
          : Optional.empty();
    } catch (IOException e) {
      throw new UncheckedIOException("cannot read " + folder.resolve(name), e);
    }
  }

  void write(String name, byte[] bytes) {
    try {
      // First, so that a kill leaves no result that looks edited.
      journal.noteWritten(bytes);
      if (read(name).filter(there -> !journal.hasWritten(there)).isPresent()) {
        setAside(name);
      }
      WholeFiles.write(folder.resolve(name), bytes);
    } catch (IOException e) {
      throw new UncheckedIOException("cannot write in " + folder, e);
    }
  }

  private void setAside(String name) throws IOException {
    String aside = FileNames.marked(name, "edited");
    for (int number = 2; exists(aside); number++) {
      aside = FileNames.marked(name, "edited-" + number);
    }
    Files.copy(folder.resolve(name), folder.resolve(aside));
    listener.warning(name + " may hold changes of yours, and is kept as " + aside);
  }
}
