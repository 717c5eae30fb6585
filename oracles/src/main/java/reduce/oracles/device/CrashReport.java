package reduce.oracles.device;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the report that a worker's JVM writes when native code faults. */
final class CrashReport {
  static final String FILE = "crash.log";

  private static final Pattern SIGNAL = Pattern.compile("(?m)^#  SIG\\w+ \\(0x(\\p{XDigit}+)\\)");
  private static final Pattern BANNER =
      Pattern.compile(
          "(?s)(?:#\n?)?(?:# A fatal error has been|\\[thread \\d+ also had an error).*");
  private static final Pattern FRAME =
      Pattern.compile("C  \\[(\\S+)\\+(0x\\p{XDigit}+)](?: +(.+)\\+0x\\p{XDigit}+)?\\s*");

  private CrashReport() {}

  /** The crash as it would look without a JVM, which hides the signal behind its own status. */
  static Outcome.Crashed read(Path directory, int status, String output) throws IOException {
    Path file = directory.resolve(FILE);
    String report = Files.exists(file) ? Files.readString(file, ISO_8859_1) : "";
    Matcher signal = SIGNAL.matcher(report);
    if (!signal.find()) {
      return new Outcome.Crashed(status, output);
    }
    return new Outcome.Crashed(
        128 + Integer.parseInt(signal.group(1), 16),
        BANNER.matcher(output).replaceFirst("").lines().map(line -> line + "\n").collect(joining())
            + frames(report));
  }

  /** The driver's frames as LLVM prints them. The JVM finds only those that frame pointers link. */
  private static String frames(String report) {
    StringBuilder frames = new StringBuilder();
    int depth = 0;
    for (String line :
        report.lines().dropWhile(each -> !each.startsWith("Native frames:")).skip(1).toList()) {
      Matcher frame = FRAME.matcher(line);
      if (!frame.matches() || frame.group(1).startsWith("liblwjgl")) {
        break;
      }
      String place =
          frame.group(3) != null
              ? frame.group(3)
              : "(" + frame.group(1) + "+" + frame.group(2) + ")";
      frames.append("#%d %s %s\n".formatted(depth++, frame.group(2), place));
    }
    return frames.toString();
  }
}
