package reduce.oracles.failure;

import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import reduce.oracles.spi.Complaint;

/** The complaint of a stage whose output has no known shape: a signal, or an error message. */
final class LastWords {
  private static final int SIGNALLED = 128;
  private static final Map<Integer, String> SIGNALS =
      Map.of(
          4, "SIGILL", 5, "SIGTRAP", 6, "SIGABRT", 7, "SIGBUS", 8, "SIGFPE", 9, "SIGKILL", 11,
          "SIGSEGV", 15, "SIGTERM");

  /** The clang driver outlives its front end, and reports what became of it. */
  private static final Pattern DRIVER =
      Pattern.compile("command failed (?:with exit code (1[3-9]\\d)|due to signal)");

  private static final Pattern ERROR = Pattern.compile("(?i)\\berror\\b:?(?!s? generated)(.*)");
  private static final Pattern NOT_THE_ERROR =
      Pattern.compile("warning: |note: |^\\s*\\d*\\s*\\| |warnings? generated|^[\\s~^]*$");

  private LastWords() {}

  static Complaint of(String output, int status) {
    String signal = SIGNALS.get(status - SIGNALLED);
    if (signal != null) {
      return new Complaint(Kinds.SIGNAL, signal);
    }
    return Output.first(
            "command failed", DRIVER, output, (line, match) -> driverSignal(match, output))
        .orElseGet(
            () ->
                new Complaint(
                    Kinds.ERROR, Masks.tidy(message(output) + " (exit status " + status + ")")));
  }

  private static Complaint driverSignal(MatchResult match, String output) {
    int status = match.group(1) == null ? 0 : Integer.parseInt(match.group(1));
    String named = output.contains("Segmentation fault") ? "SIGSEGV" : "";
    return new Complaint(Kinds.SIGNAL, SIGNALS.getOrDefault(status - SIGNALLED, named));
  }

  /** The first line that speaks of an error, or else the last line. */
  private static String message(String output) {
    List<String> lines = output.lines().filter(NOT_THE_ERROR.asPredicate().negate()).toList();
    return Masks.mask(
        lines.stream()
            .flatMap(line -> ERROR.matcher(line).results())
            .map(error -> error.group(1))
            .findFirst()
            .orElse(lines.isEmpty() ? "" : lines.get(lines.size() - 1)));
  }
}
