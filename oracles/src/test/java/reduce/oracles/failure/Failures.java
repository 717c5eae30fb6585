package reduce.oracles.failure;

import java.time.Duration;
import java.util.Optional;
import reduce.engine.Signature;
import reduce.oracles.process.Run;

/** Diagnoses output as that of a tool that has failed. */
final class Failures {
  static final int SEGFAULT = 139;

  private Failures() {}

  static Signature signature(String output) {
    return signature(1, output);
  }

  static Signature signature(int status, String output) {
    Run run =
        new Run(0, Run.Termination.EXITED, status, output, "", Duration.ZERO, Optional.empty());
    return Diagnosis.of(() -> "llvm-spirv", run, output).signature();
  }

  /** A signature in one line, without its tool. */
  static String words(Signature signature) {
    return signature.describe().substring((signature.tool() + ": ").length());
  }

  /** A gdb trace through some functions. */
  static String trace(String... functions) {
    StringBuilder trace = new StringBuilder();
    for (int depth = 0; depth < functions.length; depth++) {
      trace.append("#%d  0x00007f0000001abc in %s ()\n".formatted(depth, functions[depth]));
    }
    return trace.toString();
  }
}
