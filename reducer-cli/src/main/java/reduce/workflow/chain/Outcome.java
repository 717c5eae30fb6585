package reduce.workflow.chain;

import java.util.List;
import reduce.shell.Command;
import reduce.workflow.explain.Insights;
import reduce.workflow.steps.Ledger;
import reduce.workflow.steps.Link;
import reduce.workflow.stored.Ending;

/**
 * All that a reduction found.
 *
 * @param links the input's own first
 * @param original the command that fails on the original, whether it was given or found
 */
public record Outcome(
    List<Link> links, Command original, Insights insights, Ending ending, Ledger ledger) {}
