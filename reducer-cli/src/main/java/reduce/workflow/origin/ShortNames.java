package reduce.workflow.origin;

import java.util.regex.Pattern;

/** Cuts a demangled name down to what a reader needs to find the function. */
final class ShortNames {
  private static final int LONGEST = 72;
  private static final String GAP = "...";
  private static final String ANONYMOUS = "(anonymous namespace)::";
  private static final Pattern QUALIFIERS = Pattern.compile("\\)(?: (?:const|volatile|&&?))*$");

  /** The signs of these are no brackets. */
  private static final Pattern OPERATOR =
      Pattern.compile("operator(?:<=>|<<=?|>>=?|->\\*?|[<>]=?|\\(\\)| (?=\\w))");

  private ShortNames() {}

  /** Without the result and the parameters, and with as many levels of arguments as fit. */
  static String of(String demangled) {
    String name = QUALIFIERS.matcher(demangled.replace(ANONYMOUS, "")).replaceFirst(")");
    int[] depths = depths(name);
    int end = name.length();
    if (name.endsWith(")")) {
      do {
        end--;
      } while (end > 0 && (depths[end] > 0 || name.charAt(end) != '('));
    }
    int start = end;
    while (start > 0 && !endsResult(name, start - 1, depths)) {
      start--;
    }
    String bare = end == start ? name : name.substring(start, end);
    String shorter = bare;
    for (int depth = 3; depth >= 0 && shorter.length() > LONGEST; depth--) {
      shorter = downTo(depth, bare);
    }
    return clipped(shorter);
  }

  /** Keeps both ends of a name that is still too long. */
  static String clipped(String name) {
    return name.length() <= 2 * LONGEST
        ? name
        : name.substring(0, LONGEST / 2) + GAP + name.substring(name.length() - LONGEST);
  }

  /** The blanks in {@code operator int} and {@code f() const::'lambda'} are part of the name. */
  private static boolean endsResult(String name, int at, int[] depths) {
    return name.charAt(at) == ' '
        && depths[at] == 0
        && !name.startsWith("const::", at + 1)
        && !name.substring(0, at).matches("(?s).*\\boperator\\b[^:(]*");
  }

  private static String downTo(int deepest, String name) {
    int[] depths = depths(name);
    StringBuilder kept = new StringBuilder();
    for (int at = 0; at < name.length(); at++) {
      if (depths[at] <= deepest) {
        kept.append(name.charAt(at));
      } else if (depths[at - 1] <= deepest) {
        kept.append(GAP);
      }
    }
    return kept.toString();
  }

  /** For each character, the number of brackets that it is inside. */
  private static int[] depths(String name) {
    String plain = OPERATOR.matcher(name).replaceAll(sign -> "x".repeat(sign.group().length()));
    int[] depths = new int[plain.length()];
    int open = 0;
    for (int at = 0; at < depths.length; at++) {
      open = Math.max(0, open - (">)".indexOf(plain.charAt(at)) >= 0 ? 1 : 0));
      depths[at] = open;
      open += "<(".indexOf(plain.charAt(at)) >= 0 ? 1 : 0;
    }
    return depths;
  }
}
