package reduce.workflow.triage;

import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import reduce.oracles.UserError;
import reduce.oracles.failure.FailureKinds;
import reduce.oracles.host.Pool;
import reduce.oracles.judge.FailureSpec;
import reduce.workflow.Destination;
import reduce.workflow.Workflow;
import reduce.workflow.check.BundleCheck;
import reduce.workflow.files.AtomicFiles;
import reduce.workflow.files.FileNames;
import reduce.workflow.privacy.Privacy;
import reduce.workflow.request.Request;
import reduce.workflow.stored.CheckStatus;
import reduce.workflow.stored.Index;
import reduce.workflow.stored.Json;
import reduce.workflow.stored.Report;
import reduce.workflow.stored.SurveyFile;
import reduce.workflow.stored.SurveyFile.InputRun;

/**
 * Turns a directory of failing files into one bundle for each bug. Every step may be done again.
 *
 * @param groups the failures that are not known
 */
public record Triage(
    Workflow workflow,
    TriageRequest request,
    TriageListener listener,
    List<InputRun> inputRuns,
    List<KnownBugComparison.KnownBugState> known,
    List<Group> groups) {
  /**
   * One reduction that is still to do. Any process that sees the directory can do it.
   *
   * @param name what to call its input
   * @param directory where it runs, from the triage's working directory
   */
  public record Job(String name, Path directory, Request request, Path bundle) {}

  /** Holds the bundles of groups that were merged into others, or whose inputs are gone. */
  private static final String SET_ASIDE = ".set-aside";

  /**
   * Refuses a directory that is not a triage's, or known bugs that cannot be read.
   *
   * @return the known bugs
   */
  private static List<KnownBug> open(
      Workflow workflow, TriageRequest request, TriageListener listener) throws IOException {
    if (!Files.exists(request.directory().resolve(SurveyFile.NAME))
        && !contents(request.directory()).stream()
            .allMatch(file -> AtomicFiles.isDraftOf(SurveyFile.NAME, file))) {
      throw UserError.badInput(request.directory() + " holds other files; give another --out-dir");
    }
    Path index = request.directory().resolve(Index.FILE);
    if (Json.isNewer(index, Index.VERSION)) {
      throw UserError.badInput(index + " is of a newer version; give another --out-dir");
    }
    Path earlier = request.known();
    return earlier == null
        ? List.of()
        : new KnownDirectory(workflow, earlier, listener).bugsFor(request.directory());
  }

  /** Refuses what {@link #survey} would, before there are inputs that took long to get. */
  public static void vet(Workflow workflow, TriageRequest request) throws IOException {
    open(workflow, request, new TriageListener() {});
  }

  /** Runs each input that is new, and groups the failures that are not known. */
  public static Triage survey(Workflow workflow, TriageRequest request, TriageListener listener)
      throws IOException, InterruptedException {
    List<KnownBug> known = open(workflow, request, listener);
    if (request.needsDiscovery() && request.spec().programsOn(workflow.host()).isEmpty()) {
      throw UserError.missingTool("no compiler is on PATH; reduce doctor says how to install one");
    }
    String setup = request.fingerprint(workflow.host());
    Survey survey = Survey.open(workflow, request, setup);
    List<InputRun> inputRuns = survey.run(listener);
    if (noneRan(inputRuns)) {
      listener.warning(
          "no input could be run, so no bug could show; %s: %s"
              .formatted(inputRuns.get(0).name(), inputRuns.get(0).remark()));
    }
    KnownBugComparison comparison = KnownBugComparison.of(workflow, request, inputRuns, known);
    List<Group> fresh = Group.of(comparison.unknown(), setup);
    Triage triage = new Triage(workflow, request, listener, inputRuns, comparison.states(), fresh);
    if (survey.mayBeOutOfDate()) {
      triage.setStaleBundlesAside();
    }
    return triage;
  }

  /** Whether there are inputs and the tool got nowhere with any, as with a broken build. */
  public boolean ranNoInput() {
    return noneRan(inputRuns);
  }

  private static boolean noneRan(List<InputRun> inputRuns) {
    return !inputRuns.isEmpty() && inputRuns.stream().allMatch(Triage::wasRefused);
  }

  private static boolean wasRefused(InputRun run) {
    return run.kind() == CheckStatus.UNREADABLE
        || (run.kind() == CheckStatus.FAILS_OTHERWISE
            && run.hidden().passing().isEmpty()
            && run.withParts().noneMatch(each -> FailureKinds.isBug(each.signature())));
  }

  /** A bundle whose result has stopped failing, while its input has not, is made anew. */
  private void setStaleBundlesAside() throws IOException, InterruptedException {
    List<Boolean> areStale = workflow.host().pool().map(groups, this::isStale);
    for (int at = 0; at < groups.size(); at++) {
      if (areStale.get(at)) {
        String name = groups.get(at).bundle();
        Path bundle = placeOf(name);
        long written = Files.getLastModifiedTime(bundle.resolve(Report.FILE)).toMillis();
        Path aside = request.directory().resolve(SET_ASIDE).resolve(name + ".stale-" + written);
        for (int other = 0; other < known.size(); other++) {
          known.set(other, known.get(other).following(bundle, aside));
        }
        move(bundle, aside);
      }
    }
  }

  private boolean isStale(Group group) throws InterruptedException {
    Path bundle = placeOf(group.bundle());
    try {
      return Files.exists(bundle.resolve(Report.FILE))
          && !new BundleCheck(workflow.host(), workflow.kinds(), bundle, FailureSpec.NONE)
              .resultsStillFail();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * The reductions that have not finished. Each has its share of the workers to guess ahead with.
   */
  public List<Job> jobs() throws IOException {
    List<Group> left = new ArrayList<>();
    for (Group group : groups) {
      if (IndexBuilder.reportIn(placeOf(group.bundle())).filter(Report::finished).isEmpty()) {
        left.add(group);
      }
    }
    Pool pool = workflow.host().pool();
    List<Job> jobs = new ArrayList<>();
    for (Group group : left) {
      int share = pool.shareOf(jobs.size(), left.size());
      InputRun leader = group.leader();
      TriageInput input = request.inputOf(leader);
      jobs.add(
          new Job(
              leader.part().isEmpty() ? input.name() : FileNames.name(Path.of(leader.part())),
              input.directory(),
              request.reductionOf(leader, share),
              input.pathTo(placeOf(group.bundle()))));
    }
    return jobs;
  }

  /** Does the jobs here, side by side. One that is refused stops nothing. */
  public void reduceAll() throws IOException, InterruptedException {
    List<Job> jobs = jobs();
    workflow.host().pool().map(jobs, job -> reduce(job, jobs.size()));
  }

  private Optional<Report> reduce(Job job, int jobs) throws InterruptedException {
    try (TriageListener.Lane lane = listener.reducing(job.name(), jobs)) {
      Report report =
          workflow
              .in(job.directory())
              .reduce(job.request(), new Destination(job.bundle(), null), lane)
              .report();
      if (report.interrupted()) {
        throw new InterruptedException();
      }
      return Optional.of(report);
    } catch (UserError error) {
      listener.warning(job.name() + " is not reduced: " + error.getMessage());
      return Optional.empty();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Writes the index, and makes its new bugs known at once. */
  public Index gather() throws IOException {
    return settle(gatherProvisionally());
  }

  /** Makes the new bugs of an index known to later runs, unless this one only writes jobs. */
  public Index settle(Index index) throws IOException {
    if (!index.provisional() || request.part() == TriageRequest.Part.JOBS) {
      return index;
    }
    index.settled().writeIn(request.directory());
    return index.settled();
  }

  /** Writes the index, and leaves one bundle for each bug beside it. The new bugs stay new. */
  public Index gatherProvisionally() throws IOException {
    Path directory = request.directory();
    for (Group group : groups) {
      move(placeOf(group.bundle()), directory.resolve(group.bundle()));
    }
    Index index =
        new IndexBuilder(request, Privacy.of(workflow.host(), List.of()))
            .of(groups, known, inputRuns);
    Set<String> listed = index.allBugs().stream().map(Index.Bug::bundle).collect(toSet());
    for (Path bundle : contents(directory)) {
      String name = FileNames.name(bundle);
      if (name.endsWith(".repro")
          && !listed.contains(name)
          && Files.exists(bundle.resolve(Report.FILE))) {
        move(bundle, directory.resolve(SET_ASIDE).resolve(name));
      }
    }
    AtomicFiles.write(directory.resolve("index.md"), IndexPage.of(index));
    AtomicFiles.write(directory.resolve("junit.xml"), JunitReport.of(index));
    index.writeIn(directory);
    return index;
  }

  private Path placeOf(String bundle) {
    Path aside = request.directory().resolve(SET_ASIDE).resolve(bundle);
    return Files.exists(aside) ? aside : request.directory().resolve(bundle);
  }

  /** A job that ran twice leaves two bundles, and the user may have written in either. */
  private void move(Path from, Path to) throws IOException {
    if (!from.equals(to)) {
      if (Files.exists(to)) {
        Path aside = Files.createDirectories(request.directory().resolve(SET_ASIDE));
        Files.move(to, Files.createTempDirectory(aside, "twin-").resolve(FileNames.name(to)));
      }
      Files.createDirectories(FileNames.directoryOf(to));
      Files.move(from, to);
    }
  }

  static List<Path> contents(Path directory) throws IOException {
    if (!Files.exists(directory)) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(directory)) {
      return files.toList();
    }
  }
}
