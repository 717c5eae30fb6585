package reduce.workflow.stored;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import reduce.engine.Signature;
import reduce.workflow.files.AtomicFiles;
import reduce.workflow.stored.migration.TriageMigration;

/**
 * What a triage found. It is stored as index.json.
 *
 * @param bugs those that some input shows: the new ones first, from the most inputs down
 * @param failingOtherwise inputs whose failure is an ordinary error, or not the one that was asked
 *     for
 * @param unreadable files that are no input, or that the tool cannot parse
 * @param compared whether the bugs were set beside known ones
 * @param provisional whether no exit status has told of the changes, as after writing jobs
 * @param unseen known bugs that no input shows, and that were not seen to be fixed
 * @param gone known bugs whose bundles pass
 * @param inputs the failing ones that have several entry points or several bugs
 */
public record Index(
    int version,
    List<Bug> bugs,
    List<String> passing,
    List<Remark> failingOtherwise,
    List<Remark> unreadable,
    @Json.Added boolean compared,
    @Json.Added boolean provisional,
    @Json.Added List<Bug> unseen,
    @Json.Added List<Bug> gone,
    @Json.Added List<Input> inputs) {
  /** The index's name in a triage's directory. */
  public static final String FILE = "index.json";

  /** The format's version. */
  public static final int VERSION = 1;

  /**
   * One bug.
   *
   * @param bundle its directory, beside the index; empty if a known bug has lost it
   * @param title that of its report, or the failure of its first input until that has been reduced
   * @param result the text of its result
   * @param inputs those that showed it when it was last seen
   * @param signatures what they showed
   * @param sha256 of each file that has shown it with a signature that says too little
   * @param remark why an unseen bug does not count as gone
   */
  public record Bug(
      String bundle,
      State state,
      Signature signature,
      @Json.Added String title,
      String command,
      String result,
      List<String> inputs,
      @Json.Added boolean known,
      @Json.Added List<Signature> signatures,
      @Json.Added List<String> sha256,
      @Json.Added String remark,
      @Json.Added List<Explanation.Workaround> workarounds) {
    /** Its bundle lies beside the index. */
    public Bug {
      if (bundle.contains("/") || bundle.startsWith(".")) {
        throw new IllegalArgumentException(bundle + " is not the name of a bundle");
      }
    }

    /** A new bug, before its inputs are listed. */
    public static Bug of(
        String bundle,
        State state,
        Signature signature,
        String title,
        String command,
        String result,
        List<Explanation.Workaround> workarounds) {
      return new Bug(
          bundle,
          state,
          signature,
          title,
          command,
          result,
          List.of(),
          false,
          List.of(),
          List.of(),
          "",
          workarounds);
    }

    public Bug shownBy(List<String> names, List<Signature> shown, List<String> hashes) {
      return new Bug(
          bundle,
          state,
          signature,
          title,
          command,
          result,
          names.stream().distinct().sorted().toList(),
          known,
          shown.stream().distinct().toList(),
          hashes.stream().distinct().sorted().toList(),
          remark,
          workarounds);
    }

    /** The same bug as a known one, with its bundle under another name. */
    public Bug knownIn(String name) {
      return new Bug(
          name,
          state,
          signature,
          title,
          command,
          result,
          inputs,
          true,
          signatures,
          sha256,
          remark,
          workarounds);
    }

    public Bug because(String why) {
      return new Bug(
          bundle,
          state,
          signature,
          title,
          command,
          result,
          inputs,
          known,
          signatures,
          sha256,
          why,
          workarounds);
    }

    /** What to call it. An earlier release stored only its signature. */
    public String heading() {
      return title.isEmpty() ? signature.describe() : title;
    }

    public boolean isPending() {
      return state == State.PENDING;
    }

    public boolean isOutOfTime() {
      return state == State.OUT_OF_TIME;
    }
  }

  /** How far a bug's reduction has come. */
  public enum State {
    PENDING,
    OUT_OF_TIME,
    FINISHED
  }

  /**
   * An input, and what was the matter with it.
   *
   * @param masked the same without the input's names; empty if an earlier release has masked the
   *     remark
   */
  public record Remark(String input, String remark, @Json.Added String masked) {}

  /**
   * Which parts of an input have which bugs.
   *
   * @param workaround the changes with which the whole input succeeds; or none
   * @param passing the entry points that succeed alone
   */
  public record Input(
      String name,
      List<Explanation.Workaround> workaround,
      List<FailingEntryPoint> failing,
      List<String> passing) {}

  /**
   * An entry point that fails alone.
   *
   * @param name empty for code that is in none of the failing ones
   * @param bugs their numbers among the index's bugs, from 1, each hidden by those before it
   * @param remark a failure that is not among the bugs, or why the search stopped; or empty
   */
  public record FailingEntryPoint(String name, List<Integer> bugs, String remark) {}

  public static boolean isIn(Path directory) {
    return Files.exists(directory.resolve(FILE));
  }

  public static Index in(Path directory) throws IOException {
    return Json.read(
        directory.resolve(FILE),
        Index.class,
        VERSION,
        index -> TriageMigration.in(directory).upgradeIndex(index));
  }

  public void writeIn(Path directory) throws IOException {
    AtomicFiles.write(directory.resolve(FILE), Json.of(this));
  }

  /** The same index once its changes have been reported. */
  public Index settled() {
    return new Index(
        version,
        bugs,
        passing,
        failingOtherwise,
        unreadable,
        compared,
        false,
        unseen,
        gone,
        inputs);
  }

  public List<Bug> newBugs() {
    return bugs.stream().filter(bug -> !bug.known()).toList();
  }

  /** The bugs that are not known to be fixed. */
  public List<Bug> openBugs() {
    return Stream.concat(bugs.stream(), unseen.stream()).toList();
  }

  public List<Bug> allBugs() {
    return Stream.concat(openBugs().stream(), gone.stream()).toList();
  }

  /** The bugs that a later triage takes as known. One that comes back after a fix is new. */
  public List<Bug> settledBugs() {
    return provisional
        ? allBugs().stream().filter(Bug::known).toList()
        : openBugs().stream().filter(bug -> !bug.isPending()).toList();
  }
}
