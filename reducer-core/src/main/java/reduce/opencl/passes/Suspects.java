package reduce.opencl.passes;

import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import reduce.opencl.syntax.Node;

/** The names that a failure's output mentions. Code that has them is likely to be needed. */
public final class Suspects {
  /** Warnings, the source lines that they quote, the tool's arguments and its stack frames. */
  private static final Pattern NOISE =
      Pattern.compile(
          ".*(?:warning|note): .*|[\\s\\d]*\\|.*|.*Program arguments.*|\\s*#?\\d+ .*0x.*");

  private static final Pattern NAME = Pattern.compile("_Z[A-Z]*(\\d{1,3})(\\w+)|[A-Za-z_]\\w*");

  /** Where a message quotes a name. A plain word may be a function's name by chance. */
  private static final String QUOTES = "'\"`@%_";

  private final Set<String> names = new HashSet<>();

  public Suspects(String output) {
    output.lines().filter(line -> !NOISE.matcher(line).matches()).forEach(this::read);
  }

  private void read(String line) {
    for (Matcher name = NAME.matcher(line); name.find(); ) {
      if (name.group(1) != null) {
        String rest = name.group(2);
        names.add(rest.substring(0, Math.min(rest.length(), Integer.parseInt(name.group(1)))));
      } else if (name.group().contains("_")
          || (name.start() > 0 && QUOTES.indexOf(line.charAt(name.start() - 1)) >= 0)) {
        names.add(name.group());
      }
    }
  }

  /** Whether a node declares or uses a name that the failure mentions. */
  boolean areIn(Node node) {
    return !names.isEmpty()
        && node.tokens().stream().anyMatch(token -> names.contains(token.text()));
  }

  public boolean include(Node name) {
    return include(name.text());
  }

  public boolean include(String name) {
    return names.contains(name);
  }
}
