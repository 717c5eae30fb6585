package reduce.oracles.failure;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import reduce.oracles.spi.Complaint;

/** The complaint of a stage whose output has no known shape: a signal, or an error message. */
final class FallbackRecogniser {
  private static final int SIGNALLED = 128;
  private static final Map<Integer, String> SIGNALS =
      Map.of(
          4, "SIGILL", 5, "SIGTRAP", 6, "SIGABRT", 7, "SIGBUS", 8, "SIGFPE", 9, "SIGKILL", 11,
          "SIGSEGV", 15, "SIGTERM");

  /** The clang driver outlives its front end, and reports what became of it. */
  private static final Pattern DRIVER =
      Pattern.compile("command failed (?:with exit code (1[3-9]\\d)|due to signal)");

  /** A shell may go on after a crash, to a program that only misses its input. */
  private static final Pattern SHELL =
      Pattern.compile("^(?:\\S*sh: (?:line \\d+: +)?\\d+ )?Segmentation fault(?: |$)");

  private static final Pattern ERROR = Pattern.compile("(?i)\\berror\\b:?(?!s? generated)(.*)");
  private static final Pattern NOT_THE_ERROR =
      Pattern.compile(
          "warning: |note: |: Did you mean |^\\s*\\d*\\s*\\| |warnings? generated|^[\\s~^]*$");

  /** The line above it is quoted source, which may hold any words. */
  private static final Pattern CARET = Pattern.compile("^[\\s~]*+\\^[\\s~^]*+$");

  private static final Pattern CRASH_NOTICE =
      Pattern.compile(
          "^Stack dump|command failed|Segmentation fault|Aborted|Illegal instruction|Bus error|Floating point exception");

  private FallbackRecogniser() {}

  static Complaint of(String output, int status) {
    String signal = SIGNALS.get(status - SIGNALLED);
    if (signal != null) {
      return new Complaint(FailureKinds.SIGNAL, signal);
    }
    return Output.first(
            "command failed", DRIVER, output, (line, match) -> driverSignal(match, output))
        .or(
            () ->
                Output.first(
                    "Segmentation fault",
                    SHELL,
                    output,
                    (line, match) -> new Complaint(FailureKinds.SIGNAL, "SIGSEGV")))
        .orElseGet(
            () ->
                new Complaint(
                    FailureKinds.ERROR,
                    Masks.tidy(message(output) + " (exit status " + status + ")")));
  }

  /** Whether a status is that of a signal which the tool did not raise to end itself. */
  static boolean isFault(int status) {
    return !SIGNALS.getOrDefault(status - SIGNALLED, "SIGABRT").equals("SIGABRT");
  }

  /** The first line that speaks of an error, or else the last line. */
  static Optional<Output.Line> errorLine(String output) {
    List<Output.Line> lines =
        Output.linesWith("", output)
            .filter(line -> !line.has(NOT_THE_ERROR) && !line.isJustAbove(CARET))
            .toList();
    return lines.stream()
        .filter(line -> line.has(ERROR))
        .findFirst()
        .or(() -> lines.stream().reduce((earlier, later) -> later));
  }

  /** The line where LLVM's crash handler, a driver or a shell starts to speak of a signal. */
  static Optional<Output.Line> signalLine(String output) {
    return Output.first("", CRASH_NOTICE, output, (line, match) -> line);
  }

  private static Complaint driverSignal(MatchResult match, String output) {
    int status = match.group(1) == null ? 0 : Integer.parseInt(match.group(1));
    String named = output.contains("Segmentation fault") ? "SIGSEGV" : "";
    return new Complaint(FailureKinds.SIGNAL, SIGNALS.getOrDefault(status - SIGNALLED, named));
  }

  private static String message(String output) {
    return errorLine(output)
        .map(line -> line.match(ERROR).map(error -> error.group(1)).orElse(line.text()))
        .map(Masks::mask)
        .orElse("");
  }
}
