package reduce.workflow.explain;

import java.util.List;
import org.slf4j.LoggerFactory;
import reduce.origin.Trail;
import reduce.workflow.kinds.InputLocation;
import reduce.workflow.kinds.Origin;
import reduce.workflow.origin.OriginFormatter;
import reduce.workflow.problem.Problem;
import reduce.workflow.steps.Checkpoint;

/** Traces what is left in a chain's results back to the user's own input. */
public final class OriginTracing {
  /** A source with more tokens left has run out of budget, and is still mostly bystanders. */
  private static final int MOST_TOKENS_OF_A_SOURCE = 200;

  private OriginTracing() {}

  /** The likeliest places first. A fault gives none, since the result matters more. */
  public static List<Origin> of(List<Checkpoint> steps) throws InterruptedException {
    try {
      return trace(steps);
    } catch (RuntimeException | StackOverflowError | OutOfMemoryError fault) {
      LoggerFactory.getLogger(OriginTracing.class).debug("the result cannot be traced", fault);
      return List.of();
    }
  }

  private static List<Origin> trace(List<Checkpoint> steps) throws InterruptedException {
    Problem given = steps.get(0).problem();
    List<Trail> compiled = isCompiledFromSource(steps) ? trails(steps.get(1)) : List.of();
    boolean hasLines = compiled.stream().anyMatch(trail -> !trail.spots().get(0).isInInput());
    boolean tellsMore =
        hasLines
            || (!compiled.isEmpty() && given.document().sizes().tokens() > MOST_TOKENS_OF_A_SOURCE);
    List<Trail> own = tellsMore ? List.of() : trails(steps.get(0));
    return new OriginFormatter(given.setup(), given.loaded(), own.isEmpty())
        .of(own.isEmpty() ? compiled : own);
  }

  /** Whether the second link starts from the user's source, and not from what was left of it. */
  private static boolean isCompiledFromSource(List<Checkpoint> steps) {
    return steps.size() > 1
        && steps.get(0).problem().setup().input().kind().binaryForm().isEmpty()
        && !steps.get(1).problem().setup().input().location().equals(InputLocation.NONE);
  }

  private static List<Trail> trails(Checkpoint step) {
    Problem problem = step.problem();
    return problem
        .loaded()
        .trace(problem.form().document(), problem.document(), step.start().trial());
  }
}
