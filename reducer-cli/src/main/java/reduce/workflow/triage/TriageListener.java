package reduce.workflow.triage;

import reduce.workflow.run.Listener;

/** Hears how a triage goes, and how each of its reductions does. */
public interface TriageListener extends Listener {
  /** Another file has had its first run. */
  void surveyed(int done, int total);
}
