package reduce.engine;

import java.util.Locale;
import java.util.regex.Pattern;

/** Turns the names of classes into names for people. */
final class Names {
  private static final Pattern WORD_START = Pattern.compile("(?<=[a-z])(?=[A-Z])");

  private Names() {}

  static String hyphenated(Class<?> type) {
    return WORD_START.matcher(type.getSimpleName()).replaceAll("-").toLowerCase(Locale.ROOT);
  }
}
