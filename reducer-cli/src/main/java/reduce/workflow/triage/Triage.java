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
import reduce.oracles.Refusal;
import reduce.oracles.host.Pool;
import reduce.shell.Command;
import reduce.workflow.Destination;
import reduce.workflow.Workflow;
import reduce.workflow.check.BundleCheck;
import reduce.workflow.files.FileNames;
import reduce.workflow.files.WholeFiles;
import reduce.workflow.request.Criteria;
import reduce.workflow.request.Fingerprints;
import reduce.workflow.request.Request;
import reduce.workflow.stored.Index;
import reduce.workflow.stored.Json;
import reduce.workflow.stored.Report;
import reduce.workflow.stored.Showing;
import reduce.workflow.stored.SurveyFile;
import reduce.workflow.stored.SurveyFile.Sighting;

/** Turns a folder of failing files into one bundle for each bug. Every step may be done again. */
public final class Triage {
  /** One reduction that is still to do. Any process that sees the folder can do it. */
  public record Job(Request request, Path bundle) {}

  /** Holds the bundles of groups that were merged into others, or whose inputs are gone. */
  private static final String SET_ASIDE = ".set-aside";

  private final Workflow workflow;
  private final TriageRequest request;
  private final TriageListener listener;
  private final List<Sighting> sightings;
  private final List<Comparison.Standing> known;

  /** The failures that are not known. */
  private final List<Group> groups;

  private Triage(
      Workflow workflow,
      TriageRequest request,
      TriageListener listener,
      List<Sighting> sightings,
      List<Comparison.Standing> known,
      List<Group> groups) {
    this.workflow = workflow;
    this.request = request;
    this.listener = listener;
    this.sightings = sightings;
    this.known = new ArrayList<>(known);
    this.groups = groups;
  }

  /** Runs each input that is new, and groups the failures that are not known. */
  public static Triage survey(Workflow workflow, TriageRequest request, TriageListener listener)
      throws IOException, InterruptedException {
    if (!Files.exists(request.folder().resolve(SurveyFile.NAME))
        && !contents(request.folder()).isEmpty()) {
      throw Refusal.badInput(request.folder() + " holds other files; give another --out-dir");
    }
    Command command = request.criteria().command();
    if (command != null && command.reader().isEmpty()) {
      throw Refusal.badInput("the command reads no input; write @@ where each file goes");
    }
    List<String> files = InputFiles.of(request);
    Path earlier = request.known();
    List<KnownBug> known =
        earlier == null
            ? List.of()
            : new KnownFolder(workflow, earlier, listener).bugsFor(request.folder());
    if (request.criteria().programsOn(workflow.host()).isEmpty()) {
      throw Refusal.missingTool("no compiler is on PATH; reduce doctor says how to install one");
    }
    String setup =
        Fingerprints.ofTriage(request.criteria(), request.effort().keepCommand(), workflow.host());
    Survey survey = new Survey(workflow, request, setup);
    List<Sighting> sightings = survey.of(files, listener);
    if (earlier != null
        && !sightings.isEmpty()
        && sightings.stream().allMatch(sighting -> sighting.kind() == Showing.UNREADABLE)) {
      listener.warning(
          "no input could be run, so no bug could show; "
              + sightings.get(0).name()
              + ": "
              + sightings.get(0).remark());
    }
    Comparison comparison = new Comparison(workflow, request, sightings, known);
    Triage triage =
        new Triage(
            workflow,
            request,
            listener,
            sightings,
            comparison.standings(),
            Group.of(comparison.unknown(), setup));
    if (survey.doubtsThePast()) {
      triage.setStaleBundlesAside();
    }
    return triage;
  }

  /** A bundle whose result has stopped failing, while its input has not, is made anew. */
  private void setStaleBundlesAside() throws IOException, InterruptedException {
    List<Boolean> areStale = workflow.host().pool().map(groups, this::isStale);
    for (int at = 0; at < groups.size(); at++) {
      if (areStale.get(at)) {
        String name = groups.get(at).bundle();
        Path bundle = placeOf(name);
        long written = Files.getLastModifiedTime(bundle.resolve(Report.FILE)).toMillis();
        Path aside = request.folder().resolve(SET_ASIDE).resolve(name + ".stale-" + written);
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
          && !new BundleCheck(workflow.host(), workflow.kinds(), bundle, Criteria.NONE)
              .resultsStillFail();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The reductions that have not ended. Each has its share of the workers to guess ahead with. */
  public List<Job> jobs() throws IOException {
    List<Group> left = new ArrayList<>();
    for (Group group : groups) {
      if (Indexer.reportIn(placeOf(group.bundle())).isEmpty()) {
        left.add(group);
      }
    }
    Pool pool = workflow.host().pool();
    List<Job> jobs = new ArrayList<>();
    for (Group group : left) {
      int share = pool.shareOf(jobs.size(), left.size());
      jobs.add(
          new Job(
              request.reductionOf(group.leader(), share),
              request.folder().resolve(group.bundle())));
    }
    return jobs;
  }

  /** Does the jobs here, side by side. One that is refused stops nothing. */
  public void reduceAll() throws IOException, InterruptedException {
    List<Job> jobs = jobs();
    workflow.host().pool().map(jobs, job -> reduce(job, jobs.size()));
  }

  private Optional<Report> reduce(Job job, int jobs) throws InterruptedException {
    try (TriageListener.Lane lane = listener.reducing(job.request().given(), jobs)) {
      Report report =
          workflow.reduce(job.request(), new Destination(job.bundle(), null), lane).report();
      if (report.interrupted()) {
        throw new InterruptedException();
      }
      return Optional.of(report);
    } catch (Refusal refusal) {
      listener.warning(job.request().given() + " is not reduced: " + refusal.getMessage());
      return Optional.empty();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Writes the index of the bundles as they stand, and leaves one bundle for each bug beside it.
   */
  public Index gather() throws IOException {
    Path folder = request.folder();
    for (Group group : groups) {
      move(placeOf(group.bundle()), folder.resolve(group.bundle()));
    }
    Index index = new Indexer(request, workflow.host()).of(groups, known, sightings);
    Set<String> listed = index.allBugs().stream().map(Index.Bug::bundle).collect(toSet());
    for (Path bundle : contents(folder)) {
      String name = FileNames.name(bundle);
      if (name.endsWith(".repro")
          && !listed.contains(name)
          && Files.exists(bundle.resolve(Report.FILE))) {
        move(bundle, folder.resolve(SET_ASIDE).resolve(name));
      }
    }
    WholeFiles.write(folder.resolve("index.md"), IndexPage.of(index));
    WholeFiles.write(folder.resolve("junit.xml"), JunitReport.of(index));
    // Last, since with this the new bugs become known.
    WholeFiles.write(folder.resolve(Index.FILE), Json.of(index));
    return index;
  }

  private Path placeOf(String bundle) {
    Path aside = request.folder().resolve(SET_ASIDE).resolve(bundle);
    return Files.exists(aside) ? aside : request.folder().resolve(bundle);
  }

  /**
   * A job that ran twice leaves a bundle in both places, and the user may have written in either.
   */
  private void move(Path from, Path to) throws IOException {
    if (!from.equals(to)) {
      if (Files.exists(to)) {
        Path aside = Files.createDirectories(request.folder().resolve(SET_ASIDE));
        Files.move(to, Files.createTempDirectory(aside, "twin-").resolve(FileNames.name(to)));
      }
      Files.createDirectories(FileNames.folderOf(to));
      Files.move(from, to);
    }
  }

  private static List<Path> contents(Path folder) throws IOException {
    if (!Files.exists(folder)) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files.toList();
    }
  }
}
