package reduce.llvm.draft;

/** Says that the changes to a draft cannot be made into a valid module. */
final class Conflict extends RuntimeException {
  private static final long serialVersionUID = 1L;

  Conflict(String reason) {
    super(reason, null, false, false);
  }
}
