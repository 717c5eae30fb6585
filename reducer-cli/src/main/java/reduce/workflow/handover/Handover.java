package reduce.workflow.handover;

import java.util.Optional;
import reduce.shell.Command;
import reduce.workflow.kinds.Input;
import reduce.workflow.reproducer.Reproduction;
import reduce.workflow.request.Listener;

/** Leads from a test case that is reduced to one that lies closer to the bug. */
@FunctionalInterface
public interface Handover {
  /**
   * The start of the next step.
   *
   * @param command fails on the input as the last step's does
   * @param reason tells the user why the work goes on
   * @param pass the one that the command runs alone; or empty
   */
  record Next(Input input, Command command, String reason, String pass) {}

  /** Where the chain goes from a result, if this hand-over has a way. */
  Optional<Next> after(Reproduction last, Listener listener) throws InterruptedException;
}
