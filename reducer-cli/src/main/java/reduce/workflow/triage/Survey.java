package reduce.workflow.triage;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import reduce.engine.Signature;
import reduce.oracles.Refusal;
import reduce.oracles.failure.Kinds;
import reduce.workflow.FirstRun;
import reduce.workflow.Requests;
import reduce.workflow.files.FileErrors;
import reduce.workflow.files.Sha256;
import reduce.workflow.intake.Entry;
import reduce.workflow.intake.Intake;
import reduce.workflow.run.Check;

/** Runs every input once, on all workers, unless an earlier survey has. */
final class Survey {
  private static final Duration BETWEEN_SAVES = Duration.ofSeconds(1);

  private final Batch batch;
  private final String setup;
  private final Map<String, List<Sighting>> byFile = new ConcurrentHashMap<>();
  private final int round;

  Survey(Batch batch, String setup) throws IOException {
    this.batch = batch;
    this.setup = setup;
    List<Sighting> stored = SurveyFile.read(batch.folder(), setup);
    byFile.putAll(stored.stream().collect(Collectors.groupingBy(Sighting::file)));
    this.round = 1 + stored.stream().mapToInt(Sighting::round).max().orElse(0);
  }

  /** The sightings of the files, in their order. */
  List<Sighting> of(List<String> files, TriageListener listener)
      throws IOException, InterruptedException {
    ExecutorService pool = Executors.newFixedThreadPool(batch.jobs());
    List<Sighting> sightings = new ArrayList<>();
    try {
      List<Future<List<Sighting>>> runs =
          files.stream().map(file -> pool.submit(() -> sightingsOf(file))).toList();
      Instant saved = Instant.MIN;
      for (int done = 0; done < runs.size(); done++) {
        sightings.addAll(runs.get(done).get());
        listener.surveyed(done + 1, files.size());
        if (Instant.now().minus(BETWEEN_SAVES).isAfter(saved)) {
          save();
          saved = Instant.now();
        }
      }
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException fault ? fault : new IllegalStateException(e);
    } finally {
      pool.shutdownNow();
      pool.awaitTermination(10, TimeUnit.SECONDS);
      save();
    }
    return sightings;
  }

  private void save() throws IOException {
    SurveyFile.write(
        batch.folder(),
        setup,
        new TreeMap<>(byFile).values().stream().flatMap(List::stream).toList());
  }

  private List<Sighting> sightingsOf(String file) throws InterruptedException {
    String sha256;
    try {
      sha256 = Sha256.of(Path.of(file));
    } catch (IOException e) {
      return List.of(unreadable(file, "", Refusal.badInput(FileErrors.causeOf(e))));
    }
    List<Sighting> known = byFile.get(file);
    if (known == null || !known.get(0).sha256().equals(sha256)) {
      known = run(file, sha256);
      byFile.put(file, known);
    }
    return known;
  }

  private List<Sighting> run(String file, String sha256) throws InterruptedException {
    Intake intake;
    try {
      intake = Intake.of(file);
    } catch (Refusal refusal) {
      return List.of(unreadable(file, sha256, refusal));
    }
    try (intake) {
      List<Sighting> sightings = new ArrayList<>();
      for (Entry input : intake.inputs()) {
        FirstRun run = FirstRun.of(Requests.of(batch.firstRunOf(file), intake, input));
        Signature signature = run.check().flatMap(Check::signature).orElse(Sighting.NO_FAILURE);
        sightings.add(
            new Sighting(
                file,
                sha256,
                input.name().equals(file) ? "" : input.name(),
                input.file().toFile().length(),
                round,
                kindOf(run, signature),
                run.remark(),
                run.check().map(check -> check.command().toString()).orElse(""),
                signature));
      }
      return sightings;
    }
  }

  /** A compiler's ordinary complaint about a file is no bug, unless the user asks for it. */
  private FirstRun.Kind kindOf(FirstRun run, Signature signature) {
    boolean isComplaint = batch.criteria().regex() == null && !Kinds.isBug(signature);
    return run.kind() == FirstRun.Kind.FAILS && isComplaint ? FirstRun.Kind.UNREADABLE : run.kind();
  }

  private Sighting unreadable(String file, String sha256, Refusal refusal) {
    String remark = FirstRun.refused(refusal).remark();
    return new Sighting(
        file, sha256, "", 0, round, FirstRun.Kind.UNREADABLE, remark, "", Sighting.NO_FAILURE);
  }
}
