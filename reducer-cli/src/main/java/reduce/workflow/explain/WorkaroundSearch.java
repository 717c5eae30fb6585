package reduce.workflow.explain;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import reduce.engine.Verdict;
import reduce.oracles.judge.Trial;
import reduce.oracles.spi.Workaround;
import reduce.oracles.tools.WorkaroundCandidates;
import reduce.shell.Command;
import reduce.workflow.reproducer.Reproduction;
import reduce.workflow.stored.Explanation;

/** Looks for a way in which the whole command succeeds on the user's original. */
record WorkaroundSearch(Reproduction original, ExplanationRuns runs) {
  private static final int MOST_TRIES = 6;

  /** A change that was seen to work, and the whole command with it. */
  record Found(Explanation.Workaround change, Command command) {}

  /**
   * The cheapest change of flags that works, and if that demands something, one that does not.
   *
   * @param passes those that the report blames
   * @param needed the arguments that are left in the results' commands
   */
  List<Found> byFlag(List<String> passes, List<String> needed) throws InterruptedException {
    WorkaroundCandidates candidates =
        new WorkaroundCandidates(
            original.trial(), original.document().text(), original.host().toolbox());
    List<WorkaroundCandidates.Candidate> tries =
        candidates.of(passes, needed).limit(MOST_TRIES).toList();
    List<Found> found = new ArrayList<>();
    for (WorkaroundCandidates.Candidate candidate : tries) {
      Workaround change = candidate.change();
      boolean isFree = change.demand().isEmpty();
      if ((found.isEmpty() || isFree) && works(candidates, candidate.command())) {
        found.add(new Found(Explanation.Workaround.of(change), candidate.command()));
        if (isFree) {
          break;
        }
      }
    }
    return found;
  }

  private boolean works(WorkaroundCandidates candidates, Command command)
      throws InterruptedException {
    Trial trial = runs.of(original, candidates.validated(command)).orElse(null);
    if (trial == null || original.failure().isShownIn(trial)) {
      return false;
    }
    return original.failure().verdictOn(trial) instanceof Verdict.Passes
        || candidates.onlyValidatorRefuses(trial);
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
                    new Explanation.Workaround(new File(swap.own()).getName(), swap.program(), ""),
                    swap.in(original.command())));
  }
}
