package reduce.workflow.bundle;

import java.util.List;
import java.util.function.UnaryOperator;
import reduce.oracles.failure.Headline;
import reduce.oracles.failure.StackTrace;
import reduce.workflow.explain.Blame;
import reduce.workflow.reduction.StepResult;
import reduce.workflow.reproducer.Evidence;

/**
 * What a report says first. It is taken from the last step, which is the closest to the bug.
 *
 * @param tracker where to file it; or empty
 * @param stack the tool's own frames; or empty
 */
record Lead(Headline headline, String tracker, String stack) {
  /** The lead for some steps, with all that it takes from a tool's output masked. */
  static Lead of(List<StepResult> steps, StackTrace stack, UnaryOperator<String> mask) {
    StepResult last = steps.get(steps.size() - 1);
    // The fault of a pass is that of the compiler, and not of the program that runs it alone.
    StepResult whole =
        last.pass().isEmpty() || steps.size() == 1 ? last : steps.get(steps.size() - 2);
    Blame blame = Blame.of(whole.confirmed(), whole.evidence());
    String pass = last.pass().isEmpty() ? blame.onlyPassIn(last.command()) : last.pass();
    Evidence evidence = last.evidence();
    // If the time has run out, only the compiler's frames may have been looked up.
    Headline headline =
        Headline.of(evidence.signature(), evidence.output(), stack)
            .orPlacedAs(Headline.of(whole.evidence().signature(), whole.evidence().output()));
    String trace = stack.text();
    String frames = trace.equals(headline.function()) ? "" : trace;
    return new Lead(
        headline.blaming(blame.tool().name(), pass).map(mask), blame.tracker(), mask.apply(frames));
  }
}
