package reduce.workflow.request;

import reduce.oracles.failure.Headline;
import reduce.shell.Command;

/** Hears how a reduction is going. A note may come from any thread. */
public interface Listener {
  /** The work turns to something other than a reduction pass. A few words say to what. */
  default void phase(String activity) {}

  /** The failure that will be held, and the command that shows it. */
  default void found(Command command, Headline failure) {}

  /** Something that explains a wait or a choice. */
  default void note(String message) {}

  /** Something that lowers the worth of the result. */
  default void warning(String message) {}

  default void progress(Progress progress) {}
}
