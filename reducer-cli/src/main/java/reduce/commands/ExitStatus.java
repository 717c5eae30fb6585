package reduce.commands;

import reduce.oracles.UserError;

/** The exit statuses. */
final class ExitStatus {
  static final int OK = 0;
  static final int FAILS = 1;
  static final int USAGE = 2;
  static final int MISSING_TOOL = 3;
  static final int OWN_FAULT = 4;

  /** Makes {@code git bisect run} skip the commit. */
  static final int FAILS_OTHERWISE = 125;

  static final int INTERRUPTED = 130;

  private ExitStatus() {}

  /** The launcher has another number stand for 1, which is also the status of a JVM that fails. */
  static int forLauncher(int status) {
    return status == FAILS ? Integer.getInteger("reduce.statusForOne", FAILS) : status;
  }

  static int of(UserError error) {
    return switch (error.reason()) {
      case DOES_NOT_FAIL -> FAILS;
      case BAD_INPUT -> USAGE;
      case MISSING_TOOL -> MISSING_TOOL;
    };
  }
}
