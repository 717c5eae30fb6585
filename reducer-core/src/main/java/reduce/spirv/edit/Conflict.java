package reduce.spirv.edit;

/** Says that the changes to a draft cannot be made without a new fault. */
final class Conflict extends RuntimeException {
  private static final long serialVersionUID = 1L;

  Conflict(String reason) {
    super(reason, null, false, false);
  }
}
