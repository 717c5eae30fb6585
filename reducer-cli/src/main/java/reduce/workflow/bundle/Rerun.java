package reduce.workflow.bundle;

import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import reduce.command.Command;
import reduce.command.Stage;
import reduce.oracles.Criteria;
import reduce.workflow.run.Request;

/** Builds the requests that run a bundle's files again, with the builds that are at hand now. */
final class Rerun {
  /** A newer build may be a slower one, so only a wait far past the reduction's limit is a hang. */
  private static final Duration LEAST_PATIENCE = Duration.ofSeconds(60);

  private final Report report;
  private final Optional<KeptOriginal> original;
  private final Criteria asked;

  /** What {@code asked} holds takes the place of what the report does. */
  Rerun(Report report, Optional<KeptOriginal> original, Criteria asked) {
    this.report = report;
    this.original = original;
    this.asked = asked;
  }

  /** The request to run {@code file} with a recorded command, and judge it as a result was. */
  Request of(Report.Reduced result, Path file, Path home, Path directory, String recorded) {
    Command given = asked.command();
    Command command =
        given == null ? withBuildsAtHand(Command.parse(recorded)) : pointedAtInput(given);
    List<String> test = asked.test();
    if (result.isTested() && given == null && test.isEmpty()) {
      List<String> words = Command.parse(recorded).stages().get(0).words();
      test = words.subList(0, words.size() - 1);
    }
    boolean isOwn = given == null && asked.test().isEmpty();
    String regex =
        asked.regex() != null || result.regex().isEmpty() ? asked.regex() : result.regex();
    Criteria criteria =
        new Criteria(
            test.isEmpty() ? command : null,
            regex,
            regex != null,
            null,
            test,
            timeoutFor(result),
            asked.memoryBytes(),
            asked.llvmBin(),
            asked.verify());
    return new Request(
        file, home, isOwn ? directory : Path.of("").toAbsolutePath(), criteria, 1, null, true);
  }

  private Duration timeoutFor(Report.Reduced result) {
    Duration limit = report.timeout().multipliedBy(3);
    boolean isEnough = result.signature().isHang() || limit.compareTo(LEAST_PATIENCE) > 0;
    return Objects.requireNonNullElse(asked.timeout(), isEnough ? limit : LEAST_PATIENCE);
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
}
