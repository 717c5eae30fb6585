package reduce.workflow.explain;

import java.io.File;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import reduce.engine.Verdict;
import reduce.oracles.judge.Trial;
import reduce.oracles.spi.Workaround;
import reduce.oracles.tools.WorkaroundCandidates;
import reduce.shell.Command;
import reduce.shell.CommandLanguage;
import reduce.workflow.kinds.Document;
import reduce.workflow.reproducer.Reproduction;
import reduce.workflow.stored.Explanation;

/** Looks for a way in which the whole command succeeds on the user's original. */
record WorkaroundSearch(Reproduction original, ExplanationRuns runs) {
  private static final int MOST_TRIES = 5;
  private static final int MOST_DROPPED_FLAGS = 2;

  /** A change that was seen to work, and the whole command with it. */
  record Found(Explanation.Change change, Command command) {}

  /**
   * The cheapest change of flags that works.
   *
   * @param passes those that the report blames
   * @param needed the flags without which the result succeeds
   */
  Optional<Found> byFlag(List<String> passes, List<Explanation.Variation> needed)
      throws InterruptedException {
    WorkaroundCandidates candidates =
        new WorkaroundCandidates(original.trial(), original.host().toolbox());
    Stream<WorkaroundCandidates.Candidate> drops =
        Document.of(new CommandLanguage(), original.command())
            .variants()
            .filter(
                variant ->
                    needed.stream().anyMatch(flag -> flag.change().from().equals(variant.from())))
            .flatMap(
                variant ->
                    candidates.without(variant.from(), Command.parse(variant.text())).stream());
    List<WorkaroundCandidates.Candidate> tries =
        Stream.concat(candidates.forPasses(passes), drops.limit(MOST_DROPPED_FLAGS))
            .sorted(Comparator.comparing(candidate -> candidate.change().cost()))
            .distinct()
            .limit(MOST_TRIES)
            .toList();
    for (WorkaroundCandidates.Candidate candidate : tries) {
      Optional<Trial> trial = runs.of(original, candidate.command());
      if (trial.map(original.failure()::verdictOn).orElse(null) instanceof Verdict.Passes) {
        Workaround change = candidate.change();
        return Optional.of(
            new Found(
                new Explanation.Change(change.from(), String.join(" ", change.to())),
                candidate.command()));
      }
    }
    return Optional.empty();
  }

  /** The newest build that succeeds. A validator that overlooks the fault is no workaround. */
  Optional<Found> byBuild(List<OtherBuilds.Row> table) {
    return table.stream()
        .filter(row -> row.original().passes())
        .map(OtherBuilds.Row::swap)
        .filter(swap -> !original.host().toolbox().toolOf(swap.own()).isValidator())
        .findFirst()
        .map(
            swap ->
                new Found(
                    new Explanation.Change(new File(swap.own()).getName(), swap.program()),
                    swap.in(original.command())));
  }
}
