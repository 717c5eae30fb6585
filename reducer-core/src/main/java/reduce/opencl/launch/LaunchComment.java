package reduce.opencl.launch;

import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import reduce.engine.SyntaxException;

/**
 * Keeps a launch in a comment at the end of its source. The two are then one text, which any
 * compiler takes, and whose lines have the numbers that they have in the user's file.
 */
public final class LaunchComment {
  private static final String START = "\n/* launch for reduce\n";
  private static final String FILE = "-";
  private static final String END = "*/\n";
  private static final String MADE_UP = "# made up\n";
  private static final String LIMIT = "# iterations ";
  private static final Pattern LIMIT_AT_END = Pattern.compile(LIMIT + "(\\d{1,9})\n\\*/\n$");

  private LaunchComment() {}

  public static String attach(String text, Launch launch) {
    return sourceOf(text) + START + SimFile.print(FILE, launch) + END;
  }

  public static boolean isIn(String text) {
    return text.endsWith(END) && text.contains(START);
  }

  /** A text without its launch, if it has one. */
  public static String sourceOf(String text) {
    return isIn(text) ? text.substring(0, text.lastIndexOf(START)) : text;
  }

  /** Where the kernel's name is in the comment. */
  public static int offsetOfKernelIn(String text) {
    return text.lastIndexOf(START) + START.length() + FILE.length() + 1;
  }

  public static Optional<Launch> launchOf(String text) throws SyntaxException {
    if (!isIn(text)) {
      return Optional.empty();
    }
    String file =
        text.substring(text.lastIndexOf(START) + START.length(), text.length() - END.length());
    return Optional.of(SimFile.parse(file, (kernel, index) -> ScalarType.UCHAR).launch());
  }

  /** Marks the launch of a text as a guess. */
  public static String madeUp(String text) {
    return withRemark(text, MADE_UP);
  }

  public static boolean isMadeUp(String text) {
    return text.lastIndexOf(MADE_UP) > text.lastIndexOf(START);
  }

  /** Marks a text as a candidate, in which no work-item may run so many iterations of loops. */
  public static String limited(String text, int iterations) {
    return withRemark(text, LIMIT + iterations + "\n");
  }

  private static String withRemark(String text, String line) {
    return isIn(text) ? text.substring(0, text.length() - END.length()) + line + END : text;
  }

  public static OptionalInt limitOf(String text) {
    Matcher limit = LIMIT_AT_END.matcher(text.substring(Math.max(0, text.lastIndexOf(LIMIT))));
    return limit.find() ? OptionalInt.of(Integer.parseInt(limit.group(1))) : OptionalInt.empty();
  }
}
