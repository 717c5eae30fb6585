package reduce.workflow.explain;

import java.util.List;
import org.slf4j.LoggerFactory;
import reduce.origin.Trail;
import reduce.workflow.kinds.Origin;
import reduce.workflow.kinds.Whereabouts;
import reduce.workflow.origin.Wording;
import reduce.workflow.problem.Problem;
import reduce.workflow.steps.Best;

/** Traces what is left in a chain's results back to the user's own input. */
public final class Tracing {
  /** A source with more tokens left has run out of budget, and is still mostly bystanders. */
  private static final int MOST_TOKENS_OF_A_SOURCE = 200;

  private Tracing() {}

  /** The likeliest places first. A fault gives none, since the result matters more. */
  public static List<Origin> of(List<Best> links) throws InterruptedException {
    try {
      return trace(links);
    } catch (RuntimeException | StackOverflowError | OutOfMemoryError fault) {
      LoggerFactory.getLogger(Tracing.class).debug("the result cannot be traced", fault);
      return List.of();
    }
  }

  private static List<Origin> trace(List<Best> links) throws InterruptedException {
    Problem given = links.get(0).problem();
    List<Trail> compiled = isCompiledFromSource(links) ? trails(links.get(1)) : List.of();
    boolean hasLines = compiled.stream().anyMatch(trail -> !trail.spots().get(0).isInInput());
    boolean tellsMore =
        hasLines
            || (!compiled.isEmpty() && given.document().sizes().tokens() > MOST_TOKENS_OF_A_SOURCE);
    List<Trail> own = tellsMore ? List.of() : trails(links.get(0));
    return new Wording(given.subject(), given.reading(), own.isEmpty())
        .of(own.isEmpty() ? compiled : own);
  }

  /** Whether the second link starts from the user's source, and not from what was left of it. */
  private static boolean isCompiledFromSource(List<Best> links) {
    return links.size() > 1
        && links.get(0).problem().subject().input().kind().binaryForm().isEmpty()
        && !links.get(1).problem().subject().input().whereabouts().equals(Whereabouts.NONE);
  }

  private static List<Trail> trails(Best link) {
    Problem problem = link.problem();
    return problem
        .reading()
        .trace(problem.form().document(), problem.document(), link.start().trial());
  }
}
