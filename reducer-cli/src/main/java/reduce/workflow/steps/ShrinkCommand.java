package reduce.workflow.steps;

import java.util.Optional;
import reduce.workflow.problem.Problem;
import reduce.workflow.problem.Reduced;

/** Drops the flags that the failure does without. */
record ShrinkCommand(Searcher searcher) implements Step {
  @Override
  public Reduced apply(Reduced start) throws InterruptedException {
    Problem result = searcher.shrink(Part.COMMAND, start.problem());
    Optional<Reduced> confirmed =
        result.command().equals(start.problem().command())
            ? Optional.of(start)
            : searcher.confirm(result);
    return confirmed.isPresent() ? confirmed.get() : searcher.shrinkStrictly(Part.COMMAND, start);
  }
}
