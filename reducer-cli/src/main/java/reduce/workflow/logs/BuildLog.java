package reduce.workflow.logs;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;
import static java.util.stream.Collectors.joining;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the steps that failed in the output of ninja, make, CMake, lit, clvk or clang. */
final class BuildLog {
  /** A CI server's time, and an editor's tag or ninja's count. */
  private static final Pattern PREFIX =
      Pattern.compile("^(?:\\S*\\d\\d:\\d\\d:\\d\\d\\S*)?\\s*(?:\\[[^]]{1,40}] +){0,3}");

  private static final Pattern ENTERING =
      Pattern.compile(
          "(?:(?:ninja|g?make(?:\\[\\d+])?): Entering directory|Change Dir:) [`']?(.*?)'?");
  private static final Pattern LEAVING =
      Pattern.compile("g?make(?:\\[\\d+])?: Leaving directory .*");
  private static final Pattern RUN_LINE =
      Pattern.compile("(?:: ')?RUN: at line \\d+(?:';|:) +(.+)|(.+) # RUN: at line \\d+");
  private static final Pattern STARTED =
      Pattern.compile("(?:# executed command:|[$+]) (.+)|About to run \"(.+)\"");
  private static final Pattern LAST_HAS_FAILED =
      Pattern.compile(
          "(?:# )?error: command failed with exit status.*|Return code was: -?[1-9]\\d*");
  private static final Pattern END_OF_TEST = Pattern.compile("\\*{20}");
  private static final Pattern TARGET_HAS_FAILED =
      Pattern.compile(
          "g?make(?:\\[\\d+])?: (?:\\*\\*\\* )?\\[(?:.*: )?(?:.*/)?(.+)] (?!.*[Dd]eleting).+");
  private static final Pattern CRASHED =
      Pattern.compile("(?:# \\| )?\\d+\\.\\s+Program arguments: (.+)");

  private final Predicate<String> namesTool;
  private final List<FailedStep> steps = new ArrayList<>();
  private final List<FailedStep> crashes = new ArrayList<>();
  private final Deque<String> directories = new ArrayDeque<>();
  private final Deque<FailedStep> echoed = new ArrayDeque<>();
  private final Set<String> runLines = new LinkedHashSet<>();
  private String started = "";
  private boolean isNextTheCommand;
  private boolean isLastACommand;

  private BuildLog(Predicate<String> namesTool) {
    this.namesTool = namesTool;
  }

  /**
   * The failed steps in their order, and then the commands that crashed tools have printed.
   *
   * @param namesTool whether a line has a word that is a known tool
   */
  static List<FailedStep> failedStepsIn(String text, Predicate<String> namesTool) {
    BuildLog log = new BuildLog(namesTool);
    text.replace("\\\n", " ")
        .lines()
        .map(line -> PREFIX.matcher(line).replaceFirst("").strip())
        .forEach(log::read);
    return Stream.concat(log.steps.stream(), log.crashes.stream()).toList();
  }

  private void read(String line) {
    if (isNextTheCommand && !line.startsWith("#")) {
      isNextTheCommand = false;
      steps.add(step(line));
    } else if (line.startsWith("FAILED: ") || line.startsWith("# Crash reproducer for ")) {
      isNextTheCommand = true;
    } else if (LEAVING.matcher(line).matches()) {
      directories.poll();
    } else if (LAST_HAS_FAILED.matcher(line).matches()) {
      // A stage of a pipe does not name its input, so the whole test may have to do.
      steps.add(namesTool.test(started) ? step(started, test()) : step());
      runLines.clear();
    } else if (END_OF_TEST.matcher(line).matches() && !runLines.isEmpty()) {
      steps.add(step(test()));
      runLines.clear();
    } else {
      Optional<String> crash = valueIn(CRASHED, line);
      valueIn(RUN_LINE, line).ifPresent(runLines::add);
      started = valueIn(STARTED, line).orElse(started);
      crash.map(this::step).ifPresent(crashes::add);
      valueIn(ENTERING, line).ifPresent(directories::push);
      valueIn(TARGET_HAS_FAILED, line).map(this::recipeOf).ifPresent(steps::add);
      isLastACommand = crash.isEmpty() && namesTool.test(line);
      if (isLastACommand) {
        echoed.push(step(line));
      }
    }
  }

  /**
   * With parallel jobs, the recipe that failed need not be the last one that make has shown. None
   * names a target that is no file, so a command is blamed only if it is alone, and has complained.
   */
  private FailedStep recipeOf(String target) {
    List<FailedStep> recipes =
        target.contains(".")
            ? echoed.stream().filter(recipe -> recipe.lines().get(0).contains(target)).toList()
            : echoed.size() == 1 && steps.isEmpty() && !isLastACommand
                ? List.copyOf(echoed)
                : List.of();
    return new FailedStep(
        recipes.isEmpty() ? "" : recipes.get(0).directory(),
        recipes.stream().flatMap(recipe -> recipe.lines().stream()).toList());
  }

  /** The lines of a lit test as one command, without their checks of the output. */
  private String test() {
    return runLines.stream()
        .map(line -> line.replaceAll("(?: 2>&1)? *\\| *\\S*FileCheck.*", ""))
        .filter(line -> !line.matches("\\S*(?:FileCheck|\\bnot ).*"))
        .collect(joining(" && "));
  }

  private FailedStep step(String... lines) {
    return new FailedStep(requireNonNullElse(directories.peek(), ""), List.of(lines));
  }

  private static Optional<String> valueIn(Pattern pattern, String line) {
    Matcher found = pattern.matcher(line);
    return found.matches()
        ? Optional.of(requireNonNullElseGet(found.group(1), () -> found.group(2)))
        : Optional.empty();
  }
}
