package reduce.workflow.prose;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.regex.Pattern;

/** Figures and long texts as a person reads them. */
public final class Words {
  // String.format would load the locale data, which a short run notices.
  private static final Pattern THOUSANDS = Pattern.compile("(?<=\\d)(?=(?:\\d{3})+$)");

  private Words() {}

  /** {@code 1 line} or {@code 1,200 lines}. */
  public static String count(long number, String noun) {
    return number(number) + " " + noun + (number == 1 ? "" : "s");
  }

  /** A number with commas between its thousands. */
  public static String number(long number) {
    return THOUSANDS.matcher(Long.toString(number)).replaceAll(",");
  }

  /** {@code 1.5 s}, or {@code 12 min 5 s}. */
  public static String time(Duration time) {
    return time.toMinutes() < 2
        ? Math.round(time.toMillis() / 100.0) / 10.0 + " s"
        : time.toMinutes() + " min " + time.toSecondsPart() + " s";
  }

  /** Seconds as a command line takes them: {@code 2} or {@code 1.5}. */
  public static String seconds(Duration time) {
    return BigDecimal.valueOf(time.toMillis(), 3).stripTrailingZeros().toPlainString();
  }

  /** The text, or its start and three dots if it is longer than {@code most}. */
  public static String clip(String text, int most) {
    return text.length() <= most ? text : text.substring(0, most - 3) + "...";
  }
}
