package reduce.workflow.stored;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import reduce.oracles.UserError;
import reduce.workflow.files.FileNames;
import reduce.workflow.request.Fingerprints;
import reduce.workflow.request.Listener;
import reduce.workflow.request.ResumeKey;
import reduce.workflow.stored.migration.JournalMigration;

/** The directory of a reduction, which is locked while it is open. It never holds anything else. */
public record OutputDirectory(Path path, Journal journal, ResultFiles results)
    implements AutoCloseable {
  /** The file by which such a directory is known. */
  public static final String JOURNAL = ".journal";

  /** The reduction that wants a directory. */
  public interface Owner {
    /** What the journal must be of, for the reduction to go on from it. */
    ResumeKey key();

    /** Whether the stored result still fails. A tool can change in ways that no key sees. */
    boolean resultStillFailsIn(ResultFiles results) throws InterruptedException;
  }

  /** Opens the directory where the reduction stopped, or the first free a.repro, a.repro.2... */
  public static OutputDirectory firstFor(
      Owner owner, Path directory, String stem, Listener listener)
      throws IOException, InterruptedException {
    for (int number = 1; ; number++) {
      String name = stem + ".repro" + (number == 1 ? "" : "." + number);
      try {
        return open(directory.resolve(name), owner, listener);
      } catch (Taken taken) {
        listener.note(name + "/ " + taken.getMessage() + ", and is left alone");
      }
    }
  }

  /** Opens the directory that the user chose, unless it is taken. */
  public static OutputDirectory chosen(Owner owner, Path directory, Path name, Listener listener)
      throws IOException, InterruptedException {
    try {
      return open(directory.resolve(name), owner, listener);
    } catch (Taken taken) {
      throw UserError.badInput(
          name + " " + taken.getMessage() + "; give another --out-dir, or remove it");
    }
  }

  private static final class Taken extends Exception {
    Taken(String why) {
      super(why);
    }
  }

  private static OutputDirectory open(Path path, Owner owner, Listener listener)
      throws IOException, InterruptedException, Taken {
    if (Files.exists(path, LinkOption.NOFOLLOW_LINKS) && !Files.isDirectory(path)) {
      throw new Taken("is not a directory");
    }
    if (Files.exists(path)
        && !Files.exists(path.resolve(JOURNAL))
        && !PathUtils.isEmptyDirectory(path)) {
      throw new Taken("holds other files");
    }
    refuseNewer(path, Report.FILE, Report.VERSION);
    refuseNewer(path, KeptOriginal.DIRECTORY + "/original.json", KeptOriginal.VERSION);
    Journal journal =
        Journal.lock(Files.createDirectories(path).resolve(JOURNAL))
            .orElseThrow(() -> new Taken("is in use by another run"));
    try {
      ResumeKey key = owner.key();
      ResultFiles results = new ResultFiles(path, journal, listener);
      if (journal.isForeign()) {
        throw new Taken("holds a " + JOURNAL + " that is damaged or of a newer version");
      } else if (journal.isBlank()) {
        journal.claim(Fingerprints.ofReduction(key));
      } else if (Stream.concat(Stream.of(key), JournalMigration.formerKeys(key, path))
          .map(Fingerprints::ofReduction)
          .noneMatch(journal::belongsTo)) {
        throw new Taken("holds the reduction of another input, command or tool");
      } else if (!owner.resultStillFailsIn(results)) {
        throw new Taken("holds a result that no longer fails, so a tool or a file has changed");
      } else {
        JournalMigration.writtenResults(path).forEach(journal::noteWritten);
        listener.note("going on from where the last run in " + FileNames.name(path) + " stopped");
      }
      return new OutputDirectory(path, journal, results);
    } catch (Taken | IOException | InterruptedException | RuntimeException e) {
      journal.close();
      throw e;
    }
  }

  private static void refuseNewer(Path path, String file, int version) throws IOException, Taken {
    if (Json.isNewer(path.resolve(file), version)) {
      throw new Taken("holds a " + file + " of a newer version");
    }
  }

  @Override
  public void close() throws IOException {
    journal.close();
  }
}
