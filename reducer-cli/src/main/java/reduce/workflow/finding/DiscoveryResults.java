package reduce.workflow.finding;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import reduce.oracles.UserError;
import reduce.oracles.failure.FailureKinds;
import reduce.oracles.judge.Trial;
import reduce.oracles.tools.SpirvVal;
import reduce.shell.Command;
import reduce.workflow.kinds.TestSetup;
import reduce.workflow.request.Listener;

/** What the commands that were tried on an input came to, and which failure a person would take. */
final class DiscoveryResults {
  /** How far a command is from the first that a person would try with its tools. */
  enum Stretch {
    /** No likelier command through these tools has succeeded. */
    NONE,
    OTHER_BUILD,
    OTHER_FLAGS
  }

  /**
   * A failure, without the stages that it never reached.
   *
   * @param doubt why it may be the user's own doing; or empty
   */
  private record Suspect(Trial trial, Stretch stretch, String doubt) {}

  private static final String ADVICE =
      "\nGive the failing command, with its flags, after -- or in --command. For a hang, add --timeout.";

  private final TestSetup setup;
  private final List<Trial> tried = new ArrayList<>();
  private final List<Suspect> failing = new ArrayList<>();
  private final List<Suspect> hanging = new ArrayList<>();
  private final List<Suspect> doubtful = new ArrayList<>();

  DiscoveryResults(TestSetup setup) {
    this.setup = setup;
  }

  void addTried(Trial trial) {
    tried.add(trial);
  }

  void addFailure(Trial trial, Stretch stretch) {
    failing.add(new Suspect(trial.upToFailure(), stretch, ""));
  }

  /** A run that may only be slow, and so is offered and not taken. */
  void addHang(Trial trial) {
    hanging.add(new Suspect(trial.upToFailure(), Stretch.NONE, ""));
  }

  /** A failure that may be the user's own doing, and so is offered and not taken. */
  void addDoubtful(Trial trial, String doubt) {
    doubtful.add(new Suspect(trial.upToFailure(), Stretch.NONE, doubt));
  }

  boolean anyTried() {
    return !tried.isEmpty();
  }

  boolean anyFailure() {
    return !failing.isEmpty();
  }

  /** The first failure as asked; or else a hang; or else the first run of all. */
  Trial likeliest() {
    return Stream.of(
            ranked().stream().map(Suspect::trial),
            hanging.stream().map(Suspect::trial),
            tried.stream().filter(trial -> setup.spec().regex().isPresent() && isBug(trial)),
            tried.stream().filter(trial -> trial.run().succeeded()),
            tried.stream())
        .flatMap(trials -> trials)
        .findFirst()
        .orElseThrow();
  }

  /**
   * The failure that a person would take.
   *
   * @throws UserError if there is none, or several that are as likely
   */
  Trial choice(Listener listener) {
    List<Suspect> ranked = ranked();
    if (ranked.isEmpty()) {
      throw UserError.doesNotFail(whyNone());
    }
    Suspect first = ranked.get(0);
    List<Suspect> others = ranked.subList(1, ranked.size());
    if (!hanging.isEmpty()
        || others.stream().anyMatch(other -> byLikelihood().compare(first, other) == 0)) {
      throw UserError.badInput(
          "several tools fail on "
              + setup.input().name()
              + " in different ways. Add one of these:"
              + options(
                  distinct(Stream.of(hanging, ranked, doubtful).flatMap(List::stream).toList())));
    }
    if (!others.isEmpty()) {
      listener.note("these fail too:" + options(others));
    }
    return first.trial();
  }

  /** Of failures that are as likely, one that shows without a validator is met sooner. */
  private List<Suspect> ranked() {
    return distinct(failing).stream()
        .sorted(
            byLikelihood()
                .thenComparing(suspect -> suspect.trial().tool().name().equals(SpirvVal.NAME))
                .thenComparingInt(
                    suspect -> setup.host().toolbox().plugIns().indexOf(suspect.trial().tool())))
        .toList();
  }

  /** A tool that the text names comes first; then the plainest command; then a crash. */
  private Comparator<Suspect> byLikelihood() {
    return Comparator.comparing(
            (Suspect suspect) -> !setup.input().mentions(suspect.trial().tool().name()))
        .thenComparing(Suspect::stretch)
        .thenComparing(suspect -> !isCrash(suspect.trial()));
  }

  private String whyNone() {
    String name = setup.input().name();
    if (!hanging.isEmpty()) {
      return hanging.get(0).trial().tool().name()
          + " hangs on "
          + name
          + ", or is very slow. To reduce the hang, add:"
          + options(hanging);
    }
    if (!doubtful.isEmpty()) {
      return "no tool fails on "
          + name
          + " in a way that is surely its own fault. If one of these is yours, add it:"
          + options(distinct(doubtful))
          + ADVICE;
    }
    String wanted =
        setup.spec().regex().map(regex -> " with output that matches `" + regex + "`").orElse("");
    return "no tool fails on "
        + name
        + wanted
        + ". These were tried:"
        + tried.stream()
            .map(trial -> entry(trial.command().toString(), trial.answer()))
            .collect(joining())
        + ADVICE;
  }

  private static List<Suspect> distinct(List<Suspect> suspects) {
    Set<String> seen = new HashSet<>();
    return suspects.stream()
        .filter(suspect -> seen.add(suspect.trial().answer().replaceFirst("^\\S+ ", "")))
        .toList();
  }

  private static String options(List<Suspect> suspects) {
    return suspects.stream().map(DiscoveryResults::option).collect(joining());
  }

  private static String option(Suspect suspect) {
    Trial trial = suspect.trial();
    return entry(
        (trial.timedOut() ? "--timeout 5 " : "")
            + "--command "
            + Command.quote(trial.command().toString()),
        trial.answer() + (suspect.doubt().isEmpty() ? "" : "\n    but " + suspect.doubt()));
  }

  private static String entry(String heading, String answer) {
    return "\n  " + heading + "\n    " + answer;
  }

  static boolean isBug(Trial trial) {
    return !trial.run().succeeded() && FailureKinds.isBug(trial.diagnosis().signature());
  }

  private static boolean isCrash(Trial trial) {
    return !trial.run().succeeded() && FailureKinds.isCrash(trial.diagnosis().signature());
  }
}
