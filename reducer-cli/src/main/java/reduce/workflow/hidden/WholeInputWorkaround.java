package reduce.workflow.hidden;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import reduce.oracles.failure.Headline;
import reduce.oracles.judge.BugIdentity;
import reduce.oracles.judge.Trial;
import reduce.oracles.process.Limits;
import reduce.oracles.process.TestCase;
import reduce.oracles.tools.WorkaroundCandidates;
import reduce.workflow.reproducer.Reproduction;
import reduce.workflow.stored.Explanation;

/**
 * Looks for one set of flags with which an input of several bugs succeeds. A change that leads from
 * one failure to another is kept, and more are tried on top of it.
 */
public final class WholeInputWorkaround {
  private static final int MOST_RUNS = 16;
  private static final int MOST_CHANGES = 3;

  private record Attempt(Trial trial, List<Explanation.Workaround> changes) {}

  private WholeInputWorkaround() {}

  /** The changes with which a run of the whole input was seen to succeed; or none. */
  public static List<Explanation.Workaround> of(Reproduction original, Limits limits)
      throws InterruptedException {
    Deque<Attempt> open = new ArrayDeque<>(List.of(new Attempt(original.trial(), List.of())));
    Set<Set<Explanation.Workaround>> tried = new HashSet<>();
    while (!open.isEmpty()) {
      Attempt base = open.remove();
      WorkaroundCandidates candidates =
          new WorkaroundCandidates(
              base.trial(), original.document().text(), original.host().toolbox());
      for (WorkaroundCandidates.Candidate candidate : suggestedBy(candidates, original)) {
        List<Explanation.Workaround> changes = new ArrayList<>(base.changes());
        changes.add(Explanation.Workaround.of(candidate.change()));
        if (tried.size() == MOST_RUNS || !tried.add(Set.copyOf(changes))) {
          continue;
        }
        TestCase validated =
            base.trial().testCase().with(candidates.validated(candidate.command()));
        Trial trial = original.setup().runner().run(validated, limits);
        if (trial.run().succeeded() || candidates.onlyValidatorRefuses(trial)) {
          return changes;
        }
        boolean getsFurther =
            trial.showsBug()
                && trial.run().stage() < candidate.command().stages().size()
                && !BugIdentity.SAME_BUILD.isSame(base.trial().signature(), trial.signature());
        if (getsFurther && changes.size() < MOST_CHANGES) {
          open.add(new Attempt(trial.of(validated.with(candidate.command())), changes));
        }
      }
    }
    return List.of();
  }

  private static List<WorkaroundCandidates.Candidate> suggestedBy(
      WorkaroundCandidates candidates, Reproduction original) {
    Trial failed = candidates.failed();
    String pass = Headline.of(failed.signature(), failed.run().output()).pass();
    List<String> flags =
        original.command().stages().stream().flatMap(stage -> stage.arguments().stream()).toList();
    return candidates.of(pass.isEmpty() ? List.of() : List.of(pass), flags).toList();
  }
}
