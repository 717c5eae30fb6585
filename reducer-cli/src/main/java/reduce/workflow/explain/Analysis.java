package reduce.workflow.explain;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import reduce.shell.Command;
import reduce.workflow.kinds.Origin;
import reduce.workflow.stored.Explanation;
import reduce.workflow.stored.Report;

/**
 * All that is known of a failure besides its results.
 *
 * @param blamedPass the optimisation that makes what the failing tool refuses
 * @param origins where in the user's input the result comes from, which is private
 * @param explanation what may be published
 * @param workarounds the whole command of each workaround, which is private too
 */
public record Analysis(
    Optional<Report.BlamedPass> blamedPass,
    List<Origin> origins,
    Explanation explanation,
    List<Command> workarounds) {
  /** For a reduction that is not explained. */
  public static final Analysis NONE =
      new Analysis(Optional.empty(), List.of(), new Explanation(), List.of());

  /** The same analysis, with all that a report quotes of it rewritten. */
  public Analysis map(UnaryOperator<String> text) {
    return new Analysis(
        blamedPass.map(
            pass -> new Report.BlamedPass(pass.pass(), pass.file(), text.apply(pass.change()))),
        origins,
        explanation.map(text),
        workarounds);
  }
}
