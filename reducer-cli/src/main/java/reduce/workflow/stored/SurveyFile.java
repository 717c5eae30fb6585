package reduce.workflow.stored;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import reduce.engine.Signature;
import reduce.workflow.files.AtomicFiles;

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

  private static final int VERSION = 1;

  /**
   * What the first run of one input showed.
   *
   * @param sha256 of the file
   * @param entry the input's name inside the file; empty if it is the whole file
   * @param round which run of triage first met it, counted from 1
   * @param command with {@code @@}; empty if nothing ran
   * @param signature all empty unless it fails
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
      Signature signature) {
    /** The same input with its failure in other words. */
    public InputRun failingWith(Signature other) {
      return new InputRun(
          file, sha256, entry, bytes, round, kind, other.describe(), command, other);
    }

    /** What to call the input. */
    public String name() {
      return entry.isEmpty() ? file : entry.startsWith(file) ? entry : file + ": " + entry;
    }
  }

  /** A survey of this version. */
  public SurveyFile(String setup, String behind, List<InputRun> sightings) {
    this(VERSION, setup, behind, sightings);
  }

  /** The survey that a directory has for a setup. */
  public static Optional<SurveyFile> in(Path directory, String setup) throws IOException {
    return in(directory).filter(stored -> stored.setup.equals(setup));
  }

  /** The survey that a directory has, whatever its setup. */
  public static Optional<SurveyFile> in(Path directory) throws IOException {
    return Files.exists(directory.resolve(NAME))
        ? Optional.of(Json.read(directory.resolve(NAME), SurveyFile.class, VERSION))
        : Optional.empty();
  }

  /** Replaces a directory's survey. */
  public void writeIn(Path directory) throws IOException {
    AtomicFiles.write(directory.resolve(NAME), Json.of(this));
  }
}
