package reduce.oracles.reference;

import reduce.oracles.failure.FailureKinds;

/** Ends a comparison that can say nothing of the compiler. */
public final class NoComparison extends Exception {
  private static final long serialVersionUID = 1L;

  private final boolean isKernelsFault;
  private final String reason;

  private NoComparison(boolean isKernelsFault, String reason) {
    super(
        (isKernelsFault ? FailureKinds.KERNEL_AT_FAULT : FailureKinds.NOT_COMPARED)
            + ": "
            + reason);
    this.isKernelsFault = isKernelsFault;
    this.reason = reason;
  }

  public static NoComparison kernelAtFault(String fault) {
    return new NoComparison(true, fault);
  }

  public static NoComparison because(String reason) {
    return new NoComparison(false, reason);
  }

  /** The same, of a run under other circumstances than the first. */
  public NoComparison when(String circumstance) {
    return because("if " + circumstance + ", " + reason);
  }

  /** A launch that was guessed may not be one that the kernel is meant for. */
  public NoComparison onMadeUpLaunch() {
    return isKernelsFault
        ? because("the kernel is undefined on each launch that was made up, as at " + reason)
        : this;
  }
}
