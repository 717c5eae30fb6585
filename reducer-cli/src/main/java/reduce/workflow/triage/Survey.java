package reduce.workflow.triage;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import reduce.oracles.UserError;
import reduce.oracles.failure.Diagnosis;
import reduce.oracles.host.Pool;
import reduce.workflow.Workflow;
import reduce.workflow.files.FileErrors;
import reduce.workflow.files.FileNames;
import reduce.workflow.files.Sha256;
import reduce.workflow.stored.CheckStatus;
import reduce.workflow.stored.SurveyFile;
import reduce.workflow.stored.SurveyFile.InputRun;

/**
 * Runs every input once, on all workers, unless an earlier survey has and the tools are the same.
 */
final class Survey {
  private static final Duration BETWEEN_SAVES = Duration.ofSeconds(1);

  private static final int TRIES_OF_A_KNOWN_FAILURE = 5;

  private final Workflow workflow;
  private final Pool pool;
  private final TriageRequest request;
  private final String setup;
  private final Map<String, List<InputRun>> byFile = new ConcurrentHashMap<>();
  private final String behind;
  private final int round;
  private Instant saved = Instant.MIN;

  /**
   * The files whose stored runs may be out of date. They are run again, and are not saved before.
   */
  private final Map<String, List<InputRun>> doubted = new ConcurrentHashMap<>();

  Survey(Workflow workflow, TriageRequest request, String setup)
      throws IOException, InterruptedException {
    this.workflow = workflow;
    this.pool = workflow.host().pool();
    this.request = request;
    this.setup = setup;
    this.behind = request.fingerprintBehind(workflow.host());
    Optional<SurveyFile> file = SurveyFile.in(request.directory(), setup);
    List<InputRun> stored = file.map(SurveyFile::sightings).orElse(List.of());
    this.round = 1 + stored.stream().mapToInt(InputRun::round).max().orElse(0);
    boolean isRebuilt =
        file.map(SurveyFile::behind)
            .filter(then -> !then.isEmpty() && !then.equals(behind))
            .isPresent();
    boolean isTrusted = !request.needsFreshRuns() && !isRebuilt && samplesHold(stored);
    (isTrusted ? byFile : doubted)
        .putAll(stored.stream().collect(Collectors.groupingBy(InputRun::file)));
  }

  /** Whether the tools may have changed since what the directory holds was made. */
  boolean doubtsThePast() {
    return !doubted.isEmpty();
  }

  /**
   * A library may be rebuilt under a tool that stays, so one input of each outcome is run again.
   */
  private boolean samplesHold(List<InputRun> stored) throws InterruptedException {
    List<InputRun> present =
        stored.stream()
            .filter(sighting -> digestOf(sighting.file()).equals(sighting.sha256()))
            .toList();
    Stream<InputRun> leaders =
        Group.of(present, setup).stream()
            .map(Group::leader)
            .filter(leader -> !leader.signature().isHang());
    Stream<InputRun> passing =
        present.stream().filter(sighting -> sighting.kind() == CheckStatus.PASSES).limit(1);
    List<InputRun> samples = Stream.concat(leaders, passing).toList();
    FirstRuns runs = new FirstRuns(workflow, request, round);
    return !pool.mapUntil(
            samples,
            sample ->
                run(runs, sample.file(), sample.sha256(), List.of(sample), samples.size()).stream()
                    .anyMatch(now -> isAlike(sample, now)),
            holds -> !holds)
        .contains(false);
  }

  private static boolean isAlike(InputRun then, InputRun now) {
    return then.entry().equals(now.entry())
        && then.kind() == now.kind()
        && Diagnosis.continues(then.signature(), now.signature());
  }

  private String digestOf(String file) {
    try {
      return Sha256.of(FileNames.resolve(workflow.host().directory(), file));
    } catch (IOException | UserError gone) {
      return "";
    }
  }

  /**
   * Runs one of so many files. A failure that was there before may be flaky, and gets a few tries.
   */
  private List<InputRun> run(
      FirstRuns runs, String file, String sha256, List<InputRun> before, int files)
      throws InterruptedException {
    int jobs = pool.shareOf(0, files);
    List<InputRun> now = runs.of(file, sha256, jobs);
    for (int tries = 1;
        tries < TRIES_OF_A_KNOWN_FAILURE && failuresIn(now) < failuresIn(before);
        tries++) {
      now = runs.of(file, sha256, jobs);
    }
    return now;
  }

  private static long failuresIn(List<InputRun> sightings) {
    return sightings.stream().filter(sighting -> sighting.kind() == CheckStatus.FAILS).count();
  }

  /** The sightings of the files, in their order. */
  List<InputRun> of(List<String> files, TriageListener listener)
      throws IOException, InterruptedException {
    FirstRuns runs = new FirstRuns(workflow, request, round);
    AtomicInteger done = new AtomicInteger();
    try {
      List<List<InputRun>> printed =
          pool.map(
              files,
              file -> {
                List<InputRun> found = sightingsOf(file, runs, files.size());
                listener.surveyed(done.incrementAndGet(), files.size());
                saveNowAndThen();
                return found;
              });
      runs.trace();
      return printed.stream()
          .map(
              found ->
                  runs.lackFrames(found)
                      ? keep(found.stream().map(runs::withFrames).toList())
                      : found)
          .flatMap(List::stream)
          .toList();
    } finally {
      save();
    }
  }

  private synchronized void saveNowAndThen() {
    if (Instant.now().minus(BETWEEN_SAVES).isAfter(saved)) {
      try {
        save();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      saved = Instant.now();
    }
  }

  private synchronized void save() throws IOException {
    new SurveyFile(
            setup, behind, new TreeMap<>(byFile).values().stream().flatMap(List::stream).toList())
        .writeIn(request.directory());
  }

  private List<InputRun> sightingsOf(String file, FirstRuns runs, int files)
      throws InterruptedException {
    String sha256;
    try {
      sha256 = Sha256.of(FileNames.resolve(workflow.host().directory(), file));
    } catch (UserError ambiguous) {
      return List.of(runs.unreadable(file, "", ambiguous));
    } catch (IOException e) {
      return List.of(runs.unreadable(file, "", UserError.badInput(FileErrors.causeOf(e))));
    }
    List<InputRun> stored = byFile.get(file);
    if (stored != null && stored.get(0).sha256().equals(sha256)) {
      return stored;
    }
    List<InputRun> now = run(runs, file, sha256, doubted.getOrDefault(file, List.of()), files);
    return runs.lackFrames(now) ? now : keep(now);
  }

  /** Records the sightings of one file. */
  private List<InputRun> keep(List<InputRun> now) {
    List<InputRun> kept = now.stream().map(this::inPlaceOfDoubted).toList();
    byFile.put(now.get(0).file(), kept);
    return kept;
  }

  /** What is as it was keeps its record, and so its bundle, though its lines may have moved. */
  private InputRun inPlaceOfDoubted(InputRun now) {
    return doubted.getOrDefault(now.file(), List.of()).stream()
        .filter(then -> then.sha256().equals(now.sha256()) && isAlike(then, now))
        .findFirst()
        .map(
            then ->
                then.kind() == CheckStatus.FAILS && then.signature().resembles(now.signature())
                    ? then.failingWith(now.signature())
                    : then)
        .orElse(now);
  }
}
