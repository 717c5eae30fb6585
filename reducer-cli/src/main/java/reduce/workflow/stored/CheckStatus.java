package reduce.workflow.stored;

/** What one run of an input shows. */
public enum CheckStatus {
  FAILS,
  FAILS_OTHERWISE,
  PASSES,
  UNREADABLE
}
