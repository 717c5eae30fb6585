package reduce.commands;

import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;
import reduce.shell.Command;

/** Reads the values of options, and says what is wrong with a bad one. */
final class Quantities {
  private static final String NUMBER = "(\\d{1,12}(?:\\.\\d+)?|\\.\\d+)";

  private Quantities() {}

  /** Seconds, or a time with units: {@code 1.5}, {@code 500ms}, {@code 10m}, {@code 1h30m}. */
  static final class Time implements ITypeConverter<Duration> {
    private static final Map<String, Integer> MILLIS =
        Map.of("ms", 1, "", 1000, "s", 1000, "m", 60_000, "min", 60_000, "h", 3_600_000);
    private static final Pattern PART = Pattern.compile("\\G" + NUMBER + " ?(ms|min|s|m|h|$)");

    @Override
    public Duration convert(String text) {
      double millis = 0;
      int end = 0;
      for (MatchResult part : PART.matcher(text).results().toList()) {
        millis += Double.parseDouble(part.group(1)) * MILLIS.getOrDefault(part.group(2), 0);
        end = part.end();
      }
      if (end < text.length() || millis < 1) {
        throw new TypeConversionException(
            "'" + text + "' is not a time above zero, such as 1.5, 90s, 10m or 2h");
      }
      return Duration.ofMillis(Math.round(millis));
    }
  }

  /** Bytes, or a size in binary units: {@code 512M}, {@code 2G}. */
  static final class Memory implements ITypeConverter<Long> {
    private static final Pattern SIZE = Pattern.compile("(?i)" + NUMBER + " ?(?:([KMGT])i?)?B?");
    private static final long LEAST = 1 << 20;

    @Override
    public Long convert(String text) {
      Matcher size = SIZE.matcher(text);
      if (size.matches()) {
        int power =
            size.group(2) == null ? 0 : 1 + "KMGT".indexOf(size.group(2).toUpperCase(Locale.ROOT));
        long bytes = Math.round(Double.parseDouble(size.group(1)) * Math.pow(1024, power));
        if (bytes >= LEAST) {
          return bytes;
        }
      }
      throw new TypeConversionException(
          "'" + text + "' is not a size of 1M or more, such as 512M or 2G");
    }
  }

  /** A count of workers. */
  static final class Jobs implements ITypeConverter<Integer> {
    private static final int MOST = 1024;

    @Override
    public Integer convert(String text) {
      if (!text.matches("[1-9]\\d{0,3}") || Integer.parseInt(text) > MOST) {
        throw new TypeConversionException("'" + text + "' is not a number from 1 to " + MOST);
      }
      return Integer.valueOf(text);
    }
  }

  /** A command line. */
  static final class Line implements ITypeConverter<Command> {
    @Override
    public Command convert(String text) {
      try {
        return Command.parse(text);
      } catch (IllegalArgumentException e) {
        throw new TypeConversionException(e.getMessage());
      }
    }
  }
}
