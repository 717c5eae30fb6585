package reduce.workflow.stored;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import reduce.workflow.files.AtomicFiles;

/**
 * What {@code reduce check} needs to run the original again. It is private to this machine, so it
 * is kept in a hidden directory of the bundle, and out of the zip.
 *
 * @param file the copy of what was given
 * @param entry which input inside it was reduced
 * @param home the directory of the files that it includes
 * @param directory where the command's relative paths start
 * @param programs for each program of the report's commands, the word that this machine knows it by
 * @param settings the variables that the report's commands leave out
 * @param needs the programs and files that the command's scripts name
 * @param results the input's own result, with the names that fit that command; or none
 */
public record KeptOriginal(
    int version,
    String file,
    String entry,
    String home,
    String directory,
    String command,
    Map<String, String> programs,
    Map<String, String> settings,
    @Json.Added List<String> needs,
    @Json.Added List<Report.Result> results) {
  /** The format's version. */
  public static final int VERSION = 1;

  /** The bundle's directory for all that is private. */
  public static final String DIRECTORY = ".local";

  /** The launch with which the original gives its wrong result, if that is the failure. */
  public static final String LAUNCH = DIRECTORY + "/original.sim";

  private static final String FILE = "original.json";

  /** The record in a bundle. One that was unpacked from repro.zip has none. */
  public static Optional<KeptOriginal> in(Path bundle) throws IOException {
    Path record = bundle.resolve(DIRECTORY).resolve(FILE);
    return Files.exists(record)
        ? Optional.of(Json.read(record, KeptOriginal.class, VERSION, unchanged -> {}))
        : Optional.empty();
  }

  /** The result for the user's own command and files. */
  public Report.Result resultIn(Report report) {
    return results.isEmpty() ? report.main() : results.get(0);
  }

  public void writeIn(Path bundle) throws IOException {
    AtomicFiles.write(bundle.resolve(DIRECTORY).resolve(FILE), Json.of(this));
  }
}
