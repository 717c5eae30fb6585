package reduce.workflow.triage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toCollection;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import reduce.engine.Signature;
import reduce.oracles.failure.FailureKinds;
import reduce.workflow.check.BundleCheck;
import reduce.workflow.privacy.Privacy;
import reduce.workflow.stored.CheckStatus;
import reduce.workflow.stored.Index;
import reduce.workflow.stored.Report;
import reduce.workflow.stored.SurveyFile.InputRun;

/** Makes the index of a triage, as far as its bundles have come. */
record IndexBuilder(TriageRequest request, Privacy privacy) {
  /** A bug, and the inputs that have been found to show it. */
  private record Row(Index.Bug bug, List<InputRun> inputRuns) {}

  /** The index of the new groups and the known bugs, whose bundles are copied beside it. */
  Index of(
      List<Group> groups, List<KnownBugComparison.KnownBugState> states, List<InputRun> inputRuns)
      throws IOException {
    Set<String> taken = groups.stream().map(Group::bundle).collect(toCollection(HashSet::new));
    List<Row> known = new ArrayList<>();
    for (KnownBugComparison.KnownBugState state : states) {
      Index.Bug bug = state.bug().copyInto(request.directory(), taken);
      known.add(
          new Row(
              bug.shownBy(bug.inputs(), state.signatures(), bug.sha256()),
              new ArrayList<>(state.inputRuns())));
    }
    List<Row> shown = new ArrayList<>(newAmong(groups, known).stream().map(this::listed).toList());
    List<Index.Bug> unseen = new ArrayList<>();
    List<Index.Bug> gone = new ArrayList<>();
    for (int at = 0; at < known.size(); at++) {
      Row row = known.get(at);
      KnownBugComparison.Recheck recheck = states.get(at).recheck();
      if (!row.inputRuns().isEmpty()) {
        shown.add(listed(new Row(row.bug().because(""), row.inputRuns())));
      } else {
        (recheck.status() == BundleCheck.Status.FIXED ? gone : unseen)
            .add(row.bug().because(recheck.remark()));
      }
    }
    shown.sort(
        Comparator.comparing((Row row) -> row.bug().known())
            .thenComparingInt(row -> -row.bug().inputs().size()));
    return new Index(
        Index.VERSION,
        shown.stream().map(Row::bug).toList(),
        remarks(inputRuns, CheckStatus.PASSES).stream().map(Index.Remark::input).toList(),
        remarks(inputRuns, CheckStatus.FAILS_OTHERWISE),
        remarks(inputRuns, CheckStatus.UNREADABLE),
        request.known() != null,
        request.known() != null,
        unseen,
        gone,
        new EntryPointTable(shown.stream().map(Row::inputRuns).toList()).of(inputRuns));
  }

  /** Merges each group into the bug that its result shows it to be, and gives the new bugs. */
  private List<Row> newAmong(List<Group> groups, List<Row> known) throws IOException {
    List<Row> rows = new ArrayList<>();
    for (Group group : groups) {
      Index.Bug bug = bugOf(group);
      Stream.concat(
              known.stream().filter(row -> DuplicateBugs.isKnownAs(row.bug(), bug)),
              rows.stream().filter(row -> DuplicateBugs.isOneBug(row.bug(), bug)))
          .findFirst()
          .ifPresentOrElse(
              row -> row.inputRuns().addAll(group.members()),
              () -> rows.add(new Row(bug, new ArrayList<>(group.members()))));
    }
    return rows;
  }

  private Row listed(Row row) {
    List<Signature> shown =
        row.inputRuns().stream().map(InputRun::signature).distinct().map(privacy::scrub).toList();
    Stream<String> vague =
        row.inputRuns().stream()
            .filter(run -> FailureKinds.isVague(run.signature()))
            .map(InputRun::sha256);
    Index.Bug bug =
        row.bug()
            .shownBy(
                row.inputRuns().stream().map(InputRun::name).toList(),
                DuplicateBugs.latest(shown, row.bug().signatures()),
                Stream.concat(row.bug().sha256().stream(), vague).toList());
    return new Row(bug, row.inputRuns());
  }

  /** A bundle's report, if its reduction has ended by itself. */
  static Optional<Report> reportIn(Path bundle) throws IOException {
    return Files.exists(bundle.resolve(Report.FILE))
        ? Optional.of(Report.in(bundle)).filter(report -> !report.interrupted())
        : Optional.empty();
  }

  private Index.Bug bugOf(Group group) throws IOException {
    Path bundle = request.directory().resolve(group.bundle());
    Optional<Report> report = reportIn(bundle);
    InputRun leader = group.leader();
    return report.isPresent()
        ? reducedIn(bundle, group.bundle(), report.get())
        : Index.Bug.of(
            group.bundle(),
            Index.State.PENDING,
            privacy.scrub(leader.signature()),
            privacy.scrub(leader.remark()),
            leader.command(),
            "",
            List.of());
  }

  static Index.Bug reducedIn(Path bundle, String name, Report report) throws IOException {
    Report.Result result = report.main();
    return Index.Bug.of(
        name,
        report.finished() ? Index.State.FINISHED : Index.State.OUT_OF_TIME,
        result.signature(),
        report.title(),
        result.commandLine(),
        new String(Files.readAllBytes(bundle.resolve(result.file())), UTF_8),
        report.explanation().workarounds());
  }

  private static List<Index.Remark> remarks(List<InputRun> inputRuns, CheckStatus kind) {
    return inputRuns.stream()
        .filter(inputRun -> inputRun.kind() == kind)
        .map(
            inputRun ->
                new Index.Remark(inputRun.name(), inputRun.remark(), inputRun.maskedRemark()))
        .toList();
  }
}
