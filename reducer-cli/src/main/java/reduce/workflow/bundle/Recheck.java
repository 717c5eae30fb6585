package reduce.workflow.bundle;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import reduce.command.Command;
import reduce.command.Stage;
import reduce.engine.Signature;
import reduce.engine.Verdict;
import reduce.oracles.Criteria;
import reduce.oracles.Refusal;
import reduce.workflow.intake.Entry;
import reduce.workflow.intake.Intake;
import reduce.workflow.run.Check;
import reduce.workflow.run.Request;

/** Asks of a bundle whether its bug is still there, under whichever build is at hand now. */
public final class Recheck {
  /** What has become of a failure. */
  public enum Status {
    SAME,
    FIXED,
    DIFFERENT
  }

  /**
   * The answer for one file.
   *
   * @param remark how it fails now, if it does
   */
  public record Finding(String file, String command, Status status, String remark) {}

  /** A newer build may be a slower one, so only a wait far past the reduction's limit is a hang. */
  private static final Duration LEAST_PATIENCE = Duration.ofSeconds(60);

  private static final int SIGHTINGS_EXPECTED = 7;

  private final Path bundle;
  private final Report report;
  private final Optional<KeptOriginal> original;
  private final Criteria asked;

  /** Opens a bundle. What {@code asked} holds takes the place of what the bundle does. */
  public Recheck(Path bundle, Criteria asked) throws IOException {
    if (!Files.exists(bundle.resolve(Report.FILE))) {
      throw Refusal.badInput(
          bundle
              + " has no "
              + Report.FILE
              + ", so it is no bundle. For a folder of inputs, use reduce triage.");
    }
    this.bundle = bundle;
    this.report = Report.in(bundle);
    this.original = KeptOriginal.in(bundle);
    this.asked = asked;
  }

  /** Runs the results, and the original if the bundle has it. */
  public List<Finding> run() throws InterruptedException {
    List<Finding> findings = new ArrayList<>();
    for (Report.Reduced result :
        asked.command() == null ? report.results() : List.of(report.main())) {
      findings.add(checkResult(result));
    }
    if (original.isPresent()) {
      findings.add(checkOriginal(original.get()));
    }
    return findings;
  }

  private Finding checkResult(Report.Reduced result) throws InterruptedException {
    Path folder = bundle.toAbsolutePath();
    Request request =
        request(
            folder.resolve(result.toolInput()),
            folder,
            folder,
            result.command(),
            result.signature());
    return judge(result.toolInput(), request, result.signature());
  }

  private Finding checkOriginal(KeptOriginal kept) throws InterruptedException {
    try (Intake intake = Intake.of(bundle.resolve(kept.file()).toString())) {
      Entry input =
          intake.everything().stream()
              .filter(found -> found.answersTo(kept.entry()))
              .min(Comparator.comparingInt(found -> found.name().length()))
              .orElseThrow(
                  () -> Refusal.badInput(intake.given() + " has lost " + kept.entry() + "."));
      Path home = intake.archiveRoot().isPresent() ? input.home() : Path.of(kept.home());
      Path directory = Path.of(kept.directory());
      if (!Files.isDirectory(directory)) {
        directory = intake.archiveRoot().orElse(input.home());
      }
      Signature signature = report.main().signature();
      return judge(
          "original " + kept.entry(),
          request(input.file(), home, directory, kept.command(), signature),
          signature);
    }
  }

  private Request request(
      Path file, Path home, Path directory, String recorded, Signature signature) {
    Duration limit = report.timeout().multipliedBy(3);
    if (!signature.isHang() && limit.compareTo(LEAST_PATIENCE) < 0) {
      limit = LEAST_PATIENCE;
    }
    Criteria criteria = asked.withTimeout(Objects.requireNonNullElse(asked.timeout(), limit));
    Command given = asked.command();
    return given == null
        ? new Request(
            file,
            home,
            directory,
            criteria.withCommand(withBuildsAtHand(Command.parse(recorded))),
            1,
            null,
            true)
        : new Request(
            file,
            home,
            Path.of("").toAbsolutePath(),
            criteria.withCommand(pointedAtInput(given)),
            1,
            null,
            true);
  }

  /** The user may name the result or the original, and means each in turn. */
  private Command pointedAtInput(Command command) {
    List<String> names = List.of(report.input(), report.main().file(), report.main().toolInput());
    return command.mapOperands(
        word -> names.contains(new File(word).getName()) ? Command.INPUT : word);
  }

  private Command withBuildsAtHand(Command command) {
    List<String> names =
        command.stages().stream().map(stage -> new File(stage.program()).getName()).toList();
    Map<String, String> variables = ReproScript.variablesFor(names);
    List<Stage> stages = new ArrayList<>();
    for (Stage stage : command.stages()) {
      String name = names.get(stages.size());
      List<String> words = new ArrayList<>(stage.words());
      words.set(0, buildOf(name, System.getenv().getOrDefault(variables.get(name), "")));
      List<String> environment = new ArrayList<>(stage.environment());
      original.ifPresent(
          kept -> kept.settings().forEach((key, value) -> environment.add(key + "=" + value)));
      stages.add(new Stage(environment, words, stage.redirections(), stage.piped()));
    }
    return new Command(stages);
  }

  /** The build that a variable such as CLSPV names, or else the one that was reduced with. */
  private String buildOf(String name, String override) {
    if (!override.isEmpty()) {
      return override.contains("/") ? new File(override).getAbsolutePath() : override;
    }
    return original
        .map(kept -> kept.programs().get(name))
        .filter(path -> path.contains("/") && new File(path).exists())
        .orElse(name);
  }

  private Finding judge(String file, Request request, Signature expected)
      throws InterruptedException {
    double rate = report.failureRate();
    long tries = rate < 1 ? Math.round(SIGHTINGS_EXPECTED / rate) : 1;
    Check check = Check.once(request);
    for (long tried = 1; tried < tries && check.verdict() instanceof Verdict.Passes; tried++) {
      check = Check.once(request);
    }
    String command = check.command().toString();
    if (check.verdict() instanceof Verdict.Passes) {
      return new Finding(file, command, Status.FIXED, "");
    }
    Privacy privacy = Privacy.ofThisMachine(List.of(request.directory(), request.home()));
    boolean isSame = check.signature().map(privacy::scrub).filter(expected::resembles).isPresent();
    return new Finding(
        file,
        command,
        isSame ? Status.SAME : Status.DIFFERENT,
        check.signature().map(Signature::describe).orElse(""));
  }
}
