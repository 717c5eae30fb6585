package reduce.workflow.explain;

import java.util.List;
import reduce.origin.OriginTrace;
import reduce.workflow.kinds.InputLocation;
import reduce.workflow.kinds.Origin;
import reduce.workflow.origin.OriginFormatter;
import reduce.workflow.reduction.Checkpoint;
import reduce.workflow.reproducer.Reproduction;

/** Traces what is left in a chain's results back to the user's own input. */
final class OriginTracing {
  /** A source with more tokens left has run out of budget, and is still mostly bystanders. */
  private static final int MOST_TOKENS_OF_A_SOURCE = 200;

  private OriginTracing() {}

  /** The likeliest places first. */
  static List<Origin> of(List<Checkpoint> steps) throws InterruptedException {
    Reproduction given = steps.get(0).searched();
    List<OriginTrace> compiled = isCompiledFromSource(steps) ? trails(steps.get(1)) : List.of();
    boolean hasLines = compiled.stream().anyMatch(trail -> !trail.spots().get(0).isInInput());
    boolean tellsMore =
        hasLines
            || (!compiled.isEmpty() && given.document().sizes().tokens() > MOST_TOKENS_OF_A_SOURCE);
    List<OriginTrace> own = tellsMore ? List.of() : trails(steps.get(0));
    return new OriginFormatter(given.setup(), given.loaded(), own.isEmpty())
        .of(own.isEmpty() ? compiled : own);
  }

  /** Whether the second step starts from the user's source, and not from what was left of it. */
  private static boolean isCompiledFromSource(List<Checkpoint> steps) {
    return steps.size() > 1
        && steps.get(0).confirmed().setup().input().kind().binaryForm().isEmpty()
        && !steps.get(1).confirmed().setup().input().location().equals(InputLocation.NONE);
  }

  private static List<OriginTrace> trails(Checkpoint step) {
    Reproduction result = step.searched();
    return result
        .loaded()
        .trace(result.representation().document(), result.document(), step.start().trial());
  }
}
