package reduce.workflow.triage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import reduce.engine.Signature;
import reduce.workflow.FirstRun;
import reduce.workflow.bundle.Report;

/**
 * What a triage found. It is stored as index.json.
 *
 * @param bugs from the one with the most inputs down
 * @param failingOtherwise inputs whose failure is not the one that was asked for
 * @param unreadable files that are no input, or that the tool turns down with an ordinary error
 */
public record Index(
    int version,
    List<Bug> bugs,
    List<String> passing,
    List<Remark> failingOtherwise,
    List<Remark> unreadable) {
  /** The format's version. */
  public static final int VERSION = 1;

  /**
   * One bug.
   *
   * @param bundle its folder, beside the index
   * @param result the text of its result
   */
  public record Bug(
      String bundle,
      State state,
      Signature signature,
      String command,
      String result,
      List<String> inputs) {
    /** Whether it is still to be reduced. */
    public boolean isPending() {
      return state == State.PENDING;
    }
  }

  /** How far a bug's reduction has come. */
  public enum State {
    PENDING,
    OUT_OF_TIME,
    FINISHED
  }

  /** An input, and what was the matter with it. */
  public record Remark(String input, String remark) {}

  /** The index of the groups, as far as their bundles have come. */
  static Index of(Path folder, List<Group> groups, List<Sighting> sightings) throws IOException {
    List<Bug> bugs = new ArrayList<>();
    for (Group group : groups) {
      Bug bug = bugOf(folder, group);
      bugs.stream()
          .filter(earlier -> Likeness.isOneBug(earlier, bug))
          .findFirst()
          .ifPresentOrElse(earlier -> earlier.inputs().addAll(bug.inputs()), () -> bugs.add(bug));
    }
    bugs.forEach(bug -> Collections.sort(bug.inputs()));
    bugs.sort(Comparator.comparingInt(bug -> -bug.inputs().size()));
    return new Index(
        VERSION,
        bugs,
        remarks(sightings, FirstRun.Kind.PASSES).stream().map(Remark::input).toList(),
        remarks(sightings, FirstRun.Kind.FAILS_OTHERWISE),
        remarks(sightings, FirstRun.Kind.UNREADABLE));
  }

  /** A bundle's report, if its reduction has ended by itself. */
  static Optional<Report> reportIn(Path bundle) throws IOException {
    return Files.exists(bundle.resolve(Report.FILE))
        ? Optional.of(Report.in(bundle)).filter(report -> !report.interrupted())
        : Optional.empty();
  }

  private static Bug bugOf(Path folder, Group group) throws IOException {
    Path bundle = folder.resolve(group.bundle());
    List<String> inputs = new ArrayList<>(group.members().stream().map(Sighting::name).toList());
    Report report = reportIn(bundle).orElse(null);
    if (report == null) {
      return new Bug(
          group.bundle(),
          State.PENDING,
          group.leader().signature(),
          group.leader().command(),
          "",
          inputs);
    }
    Report.Reduced result = report.main();
    String text = new String(Files.readAllBytes(bundle.resolve(result.file())), UTF_8);
    return new Bug(
        group.bundle(),
        report.finished() ? State.FINISHED : State.OUT_OF_TIME,
        result.signature(),
        result.commandLine(),
        text,
        inputs);
  }

  private static List<Remark> remarks(List<Sighting> sightings, FirstRun.Kind kind) {
    return sightings.stream()
        .filter(sighting -> sighting.kind() == kind)
        .map(sighting -> new Remark(sighting.name(), sighting.remark()))
        .toList();
  }
}
