package reduce.workflow.stored;

/** What one run of an input shows. */
public enum Showing {
  FAILS,
  FAILS_OTHERWISE,
  PASSES,
  UNREADABLE
}
