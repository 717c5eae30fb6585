package reduce.workflow.stored;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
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
   * @param hidden what the parts of a failing input do
   * @param part the file of the part that this run stands for; empty for the whole input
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
      @Json.Added String slug,
      @Json.Added Hidden hidden,
      @Json.Added String part) {
    /** The same input under the same name, as a later run has found it. */
    public InputRun renewedBy(InputRun now) {
      boolean fails = kind == CheckStatus.FAILS;
      Signature shown = fails ? now.signature : signature;
      String words = fails ? shown.describe() : remark;
      return new InputRun(
          file, sha256, entry, bytes, round, kind, words, command, shown, slug, now.hidden, part);
    }

    /** The run of one of its parts. One that has no file is reduced as the whole input. */
    public InputRun of(Part its) {
      boolean isOwn = !its.file().isEmpty();
      return new InputRun(
          file,
          sha256,
          entry,
          isOwn ? its.bytes() : bytes,
          round,
          its.kind(),
          its.remark(),
          command,
          its.signature(),
          isOwn ? "" : slug,
          new Hidden(),
          its.file());
    }

    /** This run, and those of its parts that fail as asked. */
    public Stream<InputRun> withParts() {
      return Stream.concat(
          Stream.of(this),
          hidden.failing().stream().filter(its -> its.kind() == CheckStatus.FAILS).map(this::of));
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

  /**
   * What lies behind the first failure of an input.
   *
   * @param passing the entry points that succeed alone
   * @param workaround the changes with which the whole input succeeds; or none
   */
  public record Hidden(
      List<String> passing, List<Part> failing, List<Explanation.Workaround> workaround) {
    /** That of an input whose parts have not been run. */
    public Hidden() {
      this(List.of(), List.of(), List.of());
    }
  }

  /**
   * An entry point that fails alone, or does so once some triggers are taken out.
   *
   * @param entryPoint empty if the part has several
   * @param file its path in the triage's directory; empty if the input has no other bug
   * @param unfinished why the search did not get past its failure; or empty
   */
  public record Part(
      String entryPoint,
      String file,
      long bytes,
      CheckStatus kind,
      String remark,
      Signature signature,
      String unfinished) {}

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
