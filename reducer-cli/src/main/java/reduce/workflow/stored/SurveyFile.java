package reduce.workflow.stored;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import reduce.engine.Signature;
import reduce.workflow.files.AtomicFiles;
import reduce.workflow.stored.migration.TriageMigration;

/**
 * A triage's first runs so far, as they are stored.
 *
 * @param setup the fingerprint of the options and the tools. With another, nothing stored counts
 * @param behind the fingerprint of the programs that the tools' wrappers name
 */
public record SurveyFile(
    int version, String setup, @Json.Added String behind, List<InputRun> sightings) {
  /** The file's name in a triage's directory. */
  public static final String NAME = ".survey.json";

  public static final int VERSION = 1;

  /**
   * What the first run of one input showed.
   *
   * @param sha256 of the file
   * @param entry the input's name inside the file; empty if it is the whole file
   * @param round which run of triage first met it, counted from 1
   * @param command with {@code @@}; empty if nothing ran
   * @param signature all empty unless it fails
   * @param slug the words in the name of its bundle, if those are not its signature's
   */
  public record InputRun(
      String file,
      String sha256,
      String entry,
      long bytes,
      int round,
      CheckStatus kind,
      String remark,
      String command,
      Signature signature,
      @Json.Added String slug) {
    public InputRun failingWith(Signature other) {
      return new InputRun(
          file, sha256, entry, bytes, round, kind, other.describe(), command, other, slug);
    }

    /** The remark without the input's names, which the tool's real words may have. */
    public String maskedRemark() {
      return signature.tool().isEmpty() ? remark : signature.describe();
    }

    /** What to call the input. */
    public String name() {
      return entry.isEmpty() ? file : entry.startsWith(file) ? entry : file + ": " + entry;
    }
  }

  /** The survey that a directory has for a setup. */
  public static Optional<SurveyFile> in(Path directory, String setup) throws IOException {
    Path file = directory.resolve(NAME);
    return Files.exists(file)
        ? Optional.of(
                Json.read(
                    file,
                    SurveyFile.class,
                    VERSION,
                    survey -> TriageMigration.in(directory).upgradeSurvey(survey)))
            .filter(stored -> stored.setup.equals(setup))
        : Optional.empty();
  }

  public void writeIn(Path directory) throws IOException {
    AtomicFiles.write(directory.resolve(NAME), Json.of(this));
  }
}
