package reduce.workflow.chain;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import org.apache.commons.io.file.PathUtils;
import reduce.oracles.UserError;
import reduce.workflow.files.FileNames;
import reduce.workflow.problem.Reduced;
import reduce.workflow.request.Listener;
import reduce.workflow.steps.ResultFiles;
import reduce.workflow.steps.ResultNames;
import reduce.workflow.stored.Journal;

/** The directory of a reduction, which is locked while it is open. It never holds anything else. */
public record OutputDirectory(Path path, Journal journal, ResultFiles results)
    implements AutoCloseable {
  /** The file by which such a directory is known. */
  public static final String JOURNAL = ".journal";

  /**
   * Opens the directory where a reduction stopped, or else the first free one of a.repro,
   * a.repro.2...
   */
  public static OutputDirectory firstFor(
      ResumeKey claim, Path directory, String stem, Listener listener)
      throws IOException, InterruptedException {
    for (int number = 1; ; number++) {
      String name = stem + ".repro" + (number == 1 ? "" : "." + number);
      try {
        return open(directory.resolve(name), claim, listener);
      } catch (Taken taken) {
        listener.note(name + "/ " + taken.getMessage() + ", and is left alone");
      }
    }
  }

  /** Opens the directory that the user chose, unless it is taken. */
  public static OutputDirectory chosen(
      ResumeKey claim, Path directory, Path name, Listener listener)
      throws IOException, InterruptedException {
    try {
      return open(directory.resolve(name), claim, listener);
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

  private static OutputDirectory open(Path path, ResumeKey claim, Listener listener)
      throws IOException, InterruptedException, Taken {
    if (Files.exists(path, LinkOption.NOFOLLOW_LINKS) && !Files.isDirectory(path)) {
      throw new Taken("is not a directory");
    }
    if (Files.exists(path)
        && !Files.exists(path.resolve(JOURNAL))
        && !PathUtils.isEmptyDirectory(path)) {
      throw new Taken("holds other files");
    }
    Journal journal =
        Journal.lock(Files.createDirectories(path).resolve(JOURNAL))
            .orElseThrow(() -> new Taken("is in use by another run"));
    try {
      if (journal.isBlank()) {
        journal.claim(claim.identity());
      } else if (claim.identitiesIn(path).noneMatch(journal::belongsTo)) {
        throw new Taken("holds the reduction of another input, command or tool");
      } else if (!claim.isBorneOutIn(path)) {
        throw new Taken("holds a result that no longer fails, so a tool or a file has changed");
      } else {
        listener.note("going on from where the last run in " + FileNames.name(path) + " stopped");
      }
      return new OutputDirectory(path, journal, new ResultFiles(path, journal, listener));
    } catch (Taken | IOException | InterruptedException | RuntimeException e) {
      journal.close();
      throw e;
    }
  }

  /**
   * A start with the measurements of the first run in this directory, so that every run goes alike.
   */
  Reduced asFirstMeasured(Reduced start, ResultNames names) {
    double rate = journal.fix("rate" + names.key(), start.problem().rate());
    double millis =
        journal.fix("timeout" + names.key(), (double) start.problem().limits().time().toMillis());
    return start.with(problem -> problem.measured(rate, Duration.ofMillis((long) millis)));
  }

  @Override
  public void close() throws IOException {
    journal.close();
  }
}
