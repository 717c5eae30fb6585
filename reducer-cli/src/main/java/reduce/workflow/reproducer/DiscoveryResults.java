package reduce.workflow.reproducer;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import reduce.engine.Signature;
import reduce.oracles.UserError;
import reduce.oracles.failure.FailureKinds;
import reduce.oracles.judge.BugIdentity;
import reduce.oracles.judge.Trial;
import reduce.oracles.spi.Tool;
import reduce.shell.Command;
import reduce.workflow.kinds.TestSetup;
import reduce.workflow.request.Listener;

/** Ranks the commands that were tried on an input, and picks the failure that a person would. */
record DiscoveryResults(TestSetup setup, List<Candidate> candidates) {
  /** A hang may only be slow, and a doubtful failure the user's own doing, so neither is taken. */
  enum Outcome {
    FAILS,
    HANGS,
    DOUBTFUL,
    NO_BUG
  }

  /** How far a command is from the first that a person would try with its tools. */
  enum Distance {
    NONE,
    OTHER_BUILD,
    OTHER_FLAGS
  }

  /** One run, and why its failure is doubtful, if it is. */
  record Candidate(Trial trial, Outcome outcome, Distance distance, String doubt) {}

  /** The first failure as asked; or else a hang; or else the first run of all. */
  Trial likeliest() {
    List<Trial> all = candidates.stream().map(Candidate::trial).toList();
    return Stream.of(
            distinct(Outcome.FAILS, Outcome.HANGS).stream().map(each -> each.trial().upToFailure()),
            all.stream().filter(trial -> setup.spec().regex().isPresent() && trial.showsBug()),
            all.stream().filter(trial -> trial.run().succeeded()),
            all.stream())
        .flatMap(trials -> trials)
        .findFirst()
        .orElseThrow();
  }

  /** Throws a {@link UserError} if no failure was found, or several are as likely. */
  void requireOneChoice(Listener listener) {
    List<Candidate> ranked = distinct(Outcome.FAILS);
    if (ranked.isEmpty()) {
      throw UserError.doesNotFail(whyNone());
    }
    List<Candidate> others = ranked.subList(1, ranked.size());
    if (!distinct(Outcome.HANGS).isEmpty()
        || others.stream().anyMatch(other -> byLikelihood().compare(ranked.get(0), other) == 0)) {
      String options = options(distinct(Outcome.HANGS, Outcome.FAILS, Outcome.DOUBTFUL));
      throw UserError.badInput(
          "several tools fail on %s in different ways. Add one of these:%s"
              .formatted(setup.input().name(), options));
    }
    if (!others.isEmpty()) {
      listener.note("these fail too:" + options(others));
    }
  }

  /** The first candidate for each bug with one of some outcomes. Failures come likeliest first. */
  private List<Candidate> distinct(Outcome... outcomes) {
    List<Candidate> distinct = new ArrayList<>();
    for (Outcome outcome : outcomes) {
      int first = distinct.size();
      for (Candidate each : candidates) {
        if (each.outcome() == outcome
            && distinct.stream().noneMatch(kept -> isSameBug(kept, each))) {
          distinct.add(each);
        }
      }
      if (outcome == Outcome.FAILS) {
        // Of failures that are as likely, one that shows without a validator is met sooner.
        distinct
            .subList(first, distinct.size())
            .sort(
                byLikelihood()
                    .thenComparing(each -> each.trial().tool().isValidator())
                    .thenComparingInt(
                        each -> setup.host().toolbox().plugIns().indexOf(each.trial().tool())));
      }
    }
    return distinct;
  }

  private static boolean isSameBug(Candidate one, Candidate other) {
    Signature signature = one.trial().signature();
    boolean isVague = FailureKinds.isVagueAcrossBuilds(signature);
    return (isVague ? BugIdentity.SAME_BUILD : BugIdentity.OTHER_PROGRAM)
        .isSame(signature, other.trial().signature());
  }

  /** A tool that the text names comes first; then the plainest command; then a crash. */
  private Comparator<Candidate> byLikelihood() {
    return Comparator.comparing(
            (Candidate each) -> !setup.input().mentions(each.trial().tool().name()))
        .thenComparing(Candidate::distance)
        .thenComparing(
            each ->
                each.trial().run().succeeded() || !FailureKinds.isCrash(each.trial().signature()));
  }

  private String whyNone() {
    String name = setup.input().name();
    List<Candidate> hanging = distinct(Outcome.HANGS);
    List<Candidate> doubtful = distinct(Outcome.DOUBTFUL);
    if (!hanging.isEmpty()) {
      return "%s hangs on %s, or is very slow. To reduce the hang, add:%s"
          .formatted(hanging.get(0).trial().tool().name(), name, options(hanging));
    } else if (!doubtful.isEmpty()) {
      return "no tool fails on %s in a way that is surely its own fault. If one of these is yours, add it:%s"
          .formatted(name, options(doubtful) + advice());
    }
    String wanted =
        setup.spec().regex().map(" with output that matches `%s`"::formatted).orElse("");
    String tried =
        candidates.stream()
            .map(Candidate::trial)
            .collect(groupingBy(Trial::answerWithoutTool, LinkedHashMap::new, toList()))
            .entrySet()
            .stream()
            .map(alike -> commandsOf(alike.getValue()) + "\n    " + alike.getKey())
            .collect(joining());
    return (wanted.isEmpty() ? "no tool shows a bug on " : "no tool fails on ")
        + name
        + wanted
        + ". These were tried:"
        + tried
        + advice();
  }

  /** The first command of each tool, and how many more there were. */
  private String commandsOf(List<Trial> trials) {
    Set<Tool> tools = new HashSet<>();
    List<Command> first =
        trials.stream()
            .map(Trial::command)
            .filter(command -> tools.add(setup.host().toolOf(command.readingStage())))
            .toList();
    int more = trials.size() - first.size();
    return first.stream().map(command -> "\n  " + command).collect(joining())
        + (more == 0 ? "" : "\n  and " + more + " more with other builds or flags");
  }

  private String advice() {
    return "\nGive the failing command, with its flags, after -- or in --command."
        + (setup.spec().timeout() == null ? " For a hang, add --timeout." : "");
  }

  private String options(List<Candidate> some) {
    return some.stream().map(this::option).collect(joining());
  }

  private String option(Candidate candidate) {
    Trial trial = candidate.trial().upToFailure();
    String command = "--command " + Command.quote(trial.command().toString());
    return "\n  "
        + (trial.timedOut() && setup.spec().timeout() == null ? "--timeout 5 " : "")
        + command
        + "\n    "
        + trial.answer()
        + (candidate.doubt().isEmpty() ? "" : "\n    but " + candidate.doubt());
  }
}
