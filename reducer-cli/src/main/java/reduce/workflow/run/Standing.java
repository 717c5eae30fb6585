package reduce.workflow.run;

/** What a folder is to a reduction. */
public enum Standing {
  /** It holds no journal, or does not exist. */
  UNCLAIMED,
  /** It holds this reduction's journal. */
  RESUMABLE,
  /** It holds the journal of another input, command or tool. */
  ANOTHER_REDUCTION,
  /** Another run is using it. */
  BUSY
}
