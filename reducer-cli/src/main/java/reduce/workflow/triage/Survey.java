package reduce.workflow.triage;

import static java.util.Objects.requireNonNull;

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
import reduce.oracles.failure.FailureKinds;
import reduce.oracles.host.Pool;
import reduce.oracles.judge.BugIdentity;
import reduce.workflow.Workflow;
import reduce.workflow.files.FileErrors;
import reduce.workflow.stored.CheckStatus;
import reduce.workflow.stored.SurveyFile;
import reduce.workflow.stored.SurveyFile.InputRun;

/** Runs every input of a triage once, unless a stored run with the same tools will do. */
final class Survey {
  private static final Duration BETWEEN_SAVES = Duration.ofSeconds(1);

  private static final int TRIES_OF_A_KNOWN_FAILURE = 5;

  private final Workflow workflow;
  private final Pool pool;
  private final TriageRequest request;
  private final String setup;
  private final Map<String, List<InputRun>> byFile = new ConcurrentHashMap<>();
  private final String behind;
  private final SurveyRunner runs;
  private Instant saved = Instant.MIN;

  /** The stored runs that may be out of date, by file. They are made again before they count. */
  private final Map<String, List<InputRun>> doubted = new ConcurrentHashMap<>();

  private Survey(Workflow workflow, TriageRequest request, String setup, int round) {
    this.workflow = workflow;
    this.pool = workflow.host().pool();
    this.request = request;
    this.setup = setup;
    this.behind = request.fingerprintBehind(workflow.host());
    this.runs = new SurveyRunner(workflow, request.directory(), round);
  }

  /** Opens the stored survey, and runs samples of it to see whether it still holds. */
  static Survey open(Workflow workflow, TriageRequest request, String setup)
      throws IOException, InterruptedException {
    Optional<SurveyFile> file = SurveyFile.in(request.directory(), setup);
    List<InputRun> stored = file.map(SurveyFile::sightings).orElse(List.of());
    int round = 1 + stored.stream().mapToInt(InputRun::round).max().orElse(0);
    Survey survey = new Survey(workflow, request, setup, round);
    boolean isRebuilt = file.filter(then -> !then.behind().equals(survey.behind)).isPresent();
    boolean isTrusted = !request.needsFreshRuns() && !isRebuilt && survey.samplesHold(stored);
    (isTrusted ? survey.byFile : survey.doubted)
        .putAll(stored.stream().collect(Collectors.groupingBy(InputRun::file)));
    return survey;
  }

  /** Whether the tools may have changed since what the directory holds was made. */
  boolean mayBeOutOfDate() {
    return !doubted.isEmpty();
  }

  /** A library may change under the same tool, so one input of each outcome is run again. */
  private boolean samplesHold(List<InputRun> stored) throws InterruptedException {
    List<InputRun> present =
        stored.stream()
            .filter(inputRun -> digestOf(inputRun.file()).equals(inputRun.sha256()))
            .flatMap(InputRun::withParts)
            .toList();
    Stream<InputRun> leaders =
        Group.of(present, setup).stream()
            .map(Group::leader)
            .filter(leader -> !FailureKinds.needsTimeLimit(leader.signature()));
    Stream<InputRun> passing =
        present.stream().filter(inputRun -> inputRun.kind() == CheckStatus.PASSES).limit(1);
    List<InputRun> samples = Stream.concat(leaders, passing).toList();

    return !pool.mapUntil(samples, sample -> holds(sample, samples.size()), holds -> !holds)
        .contains(false);
  }

  private boolean holds(InputRun sample, int samples) throws InterruptedException {
    TriageInput input =
        sample.part().isEmpty()
            ? requireNonNull(request.inputs().get(sample.file()))
            : request.inputOf(sample);
    return run(input, sample.sha256(), List.of(sample), samples, false).stream()
        .anyMatch(now -> isAlike(sample, now));
  }

  private static boolean isAlike(InputRun then, InputRun now) {
    return (then.entry().equals(now.entry()) || !then.part().isEmpty())
        && then.kind() == now.kind()
        && BugIdentity.OTHER_BUILD.isSame(then.signature(), now.signature());
  }

  private String digestOf(String file) {
    TriageInput input = request.inputs().get(file);
    try {
      return input == null ? "" : input.digestOn(workflow.host());
    } catch (IOException | UserError gone) {
      return "";
    }
  }

  /** Runs one of so many files. A file that failed before may be flaky, and gets a few tries. */
  private List<InputRun> run(
      TriageInput file, String sha256, List<InputRun> before, int files, boolean looksBehind)
      throws InterruptedException {
    int jobs = pool.shareOf(0, files);
    List<InputRun> now = runs.of(file, sha256, jobs, looksBehind);
    for (int tries = 1;
        tries < TRIES_OF_A_KNOWN_FAILURE && failuresIn(now) < failuresIn(before);
        tries++) {
      now = runs.of(file, sha256, jobs, looksBehind);
    }
    return now;
  }

  private static long failuresIn(List<InputRun> inputRuns) {
    return inputRuns.stream().filter(inputRun -> inputRun.kind() == CheckStatus.FAILS).count();
  }

  /** The runs of the whole inputs. */
  List<InputRun> run(TriageListener listener) throws IOException, InterruptedException {
    List<TriageInput> files = List.copyOf(request.inputs().values());
    AtomicInteger done = new AtomicInteger();
    // First, since a directory with other files and no survey is not a triage's.
    save();
    try {
      Pool.Work<TriageInput, List<InputRun>> work =
          file -> {
            List<InputRun> found = runsOf(file, files.size());
            listener.surveyed(done.incrementAndGet(), files.size());
            saveNowAndThen();
            return found;
          };
      List<InputRun> all = pool.map(files, work).stream().flatMap(List::stream).toList();
      PartSurvey.keepOnly(
          byFile.values().stream().flatMap(List::stream).toList(), request.directory());
      return all;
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
    List<InputRun> all = new TreeMap<>(byFile).values().stream().flatMap(List::stream).toList();
    new SurveyFile(SurveyFile.VERSION, setup, behind, all).writeIn(request.directory());
  }

  private List<InputRun> runsOf(TriageInput file, int files) throws InterruptedException {
    String sha256;
    try {
      sha256 = file.digestOn(workflow.host());
    } catch (UserError ambiguous) {
      return List.of(runs.unreadable(file, "", ambiguous));
    } catch (IOException e) {
      return List.of(runs.unreadable(file, "", UserError.badInput(FileErrors.causeOf(e))));
    }
    List<InputRun> stored = byFile.get(file.name());
    if (stored != null && stored.get(0).sha256().equals(sha256)) {
      return stored;
    }
    List<InputRun> now =
        run(file, sha256, doubted.getOrDefault(file.name(), List.of()), files, true).stream()
            .map(this::inPlaceOfDoubted)
            .toList();
    byFile.put(file.name(), now);
    return now;
  }

  /** What is as it was keeps its record, and so its bundle, though its lines may have moved. */
  private InputRun inPlaceOfDoubted(InputRun now) {
    return doubted.getOrDefault(now.file(), List.of()).stream()
        .filter(then -> then.sha256().equals(now.sha256()) && isAlike(then, now))
        .findFirst()
        .map(then -> then.renewedBy(now))
        .orElse(now);
  }
}
