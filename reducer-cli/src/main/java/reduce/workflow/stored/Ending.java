package reduce.workflow.stored;

/** Why a reduction stopped. */
public enum Ending {
  FINISHED,
  OUT_OF_TIME,
  INTERRUPTED
}
