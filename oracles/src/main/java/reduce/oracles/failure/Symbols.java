package reduce.oracles.failure;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds a function's name in a C++ symbol, mangled or not. */
final class Symbols {
  private static final Pattern MANGLED_PART = Pattern.compile("\\G(\\d{1,3})");

  /** Parentheses that come before those of the parameters. */
  private static final Pattern NOT_THE_NAME =
      Pattern.compile("\\(anonymous namespace\\)::|^decltype ?\\(.*?\\) (?=[\\w:]+[<(]|\\(anon)");

  private Symbols() {}

  /** A qualified name, with no result type, template arguments or parameters. */
  static String functionName(String symbol) {
    if (symbol.startsWith("_Z")) {
      return demangled(symbol);
    }
    StringBuilder name = new StringBuilder();
    int depth = 0;
    for (char next : NOT_THE_NAME.matcher(symbol).replaceAll("").toCharArray()) {
      if (depth == 0 && next == '(') {
        break;
      }
      depth += next == '<' && !name.isEmpty() ? 1 : 0;
      if (depth == 0) {
        name.append(next);
      }
      depth -= next == '>' && depth > 0 ? 1 : 0;
    }
    List<String> words = List.of(name.toString().strip().split(" "));
    return words.stream()
        .filter(word -> word.contains("::"))
        .reduce((type, function) -> function)
        .orElse(words.get(0));
  }

  /** The leading names of a mangled symbol: {@code ns::f} for {@code _ZN2ns1fEi}. */
  private static String demangled(String symbol) {
    List<String> parts = new ArrayList<>();
    String rest = symbol.replaceFirst("^_ZN?[KL]?", "");
    for (Matcher length = MANGLED_PART.matcher(rest);
        length.find();
        length = MANGLED_PART.matcher(rest)) {
      int end = Math.min(rest.length(), length.end() + Integer.parseInt(length.group(1)));
      parts.add(rest.substring(length.end(), end));
      rest = symbol.startsWith("_ZN") ? rest.substring(end) : "";
    }
    return parts.isEmpty() ? symbol : String.join("::", parts);
  }
}
