package reduce.workflow.run;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;
import reduce.oracles.Refusal;
import reduce.oracles.process.Scratch;
import reduce.reduction.Journal;

/** The folder of a reduction, locked while it is open: its journal and its best result so far. */
record Folder(Path path, Journal journal) implements AutoCloseable {
  private static final String JOURNAL = ".journal";
  private static final String SCRATCH = ".scratch";

  static Standing standing(Path path, String identity) {
    if (!Files.exists(path.resolve(JOURNAL))) {
      return Standing.UNCLAIMED;
    }
    try (Journal journal = Journal.lock(path.resolve(JOURNAL)).orElse(null)) {
      if (journal == null) {
        return Standing.BUSY;
      }
      return journal.isBlank() || journal.belongsTo(identity)
          ? Standing.RESUMABLE
          : Standing.ANOTHER_REDUCTION;
    } catch (IOException e) {
      return Standing.ANOTHER_REDUCTION;
    }
  }

  /** Makes or reopens the folder of a reduction. */
  static Folder open(Path path, String identity, Listener listener) {
    try {
      Files.createDirectories(path);
      Journal journal =
          Journal.lock(path.resolve(JOURNAL))
              .orElseThrow(
                  () ->
                      Refusal.badInput(
                          "another run is using "
                              + path
                              + "; wait for it, or choose another --out-dir"));
      if (journal.isBlank()) {
        journal.claim(identity);
      } else if (journal.belongsTo(identity)) {
        listener.note("going on from where the last run in " + path + " stopped");
      } else {
        journal.close();
        throw Refusal.badInput(
            path
                + " holds a reduction of another input, command or tool; choose another --out-dir");
      }
      return new Folder(path, journal);
    } catch (IOException e) {
      throw Refusal.badInput(
          "cannot write in " + path + " (" + e.getMessage() + "); choose another --out-dir");
    }
  }

  /** Clears up after a run in this folder that was killed, and lets a later run do the same. */
  void takeOver(Scratch scratch) {
    Path note = path.resolve(SCRATCH);
    try {
      if (Files.exists(note)) {
        scratch.removeAbandoned(Files.readString(note));
      }
      Files.writeString(note, scratch.name());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The best result so far, if there is one. */
  Optional<String> result(String suffix) {
    Path file = path.resolve("reduced" + suffix);
    try {
      return Files.exists(file) ? Optional.of(Files.readString(file)) : Optional.empty();
    } catch (IOException e) {
      throw new UncheckedIOException("cannot read " + file, e);
    }
  }

  /** Replaces a result in one step, so that it is whole whenever the run is killed. */
  void keep(String suffix, byte[] content) {
    Path draft = path.resolve(".draft");
    try {
      Files.write(draft, content);
      Files.move(draft, path.resolve("reduced" + suffix), StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw new UncheckedIOException("cannot write in " + path, e);
    }
  }

  @Override
  public void close() {
    try (journal) {
      Files.deleteIfExists(path.resolve(SCRATCH));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
