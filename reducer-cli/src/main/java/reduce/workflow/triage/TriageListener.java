package reduce.workflow.triage;

import reduce.workflow.request.Listener;

/** Hears, from any thread, how a triage goes. */
public interface TriageListener extends Listener {
  /** Another file has had its first run. */
  default void surveyed(int done, int total) {}

  /** Hears one of the reductions, until it is closed. */
  interface Lane extends Listener, AutoCloseable {
    @Override
    default void close() {}
  }

  /** One of so many reductions starts. Others may be under way. */
  default Lane reducing(String input, int total) {
    return new Lane() {};
  }
}
