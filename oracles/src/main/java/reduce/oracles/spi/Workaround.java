package reduce.oracles.spi;

import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A change to a tool's flags that may get an input past a failure, and still build the same
 * program.
 *
 * @param from one of the arguments, which goes; empty if flags are only added
 * @param demand what the output then needs, such as "a device with shaderInt8"; or empty
 */
public record Workaround(Cost cost, String from, List<String> to, String demand) {
  private static final Pattern LEVEL = Pattern.compile("(--?O|.*default<O)([0-3sz]|fast)(>.*)?");

  /** What the user gives up. The cheapest changes are tried first. */
  public enum Cost {
    /** The device must have an extension. */
    EXTENSION,
    /** One pass is turned off, or on. */
    ONE_PASS,
    /** One of the user's optional flags goes. */
    ONE_FLAG,
    /** The program is optimised less. */
    OPTIMISATION,
    /** Whatever reads the output must deal with the problem. */
    PORTABILITY
  }

  /** A workaround whose output runs wherever the user's own would. */
  public Workaround(Cost cost, String from, List<String> to) {
    this(cost, from, to, "");
  }

  /** The same change, with what its output needs. */
  public Workaround demanding(String needed) {
    return new Workaround(cost, from, to, needed);
  }

  /** A workaround that adds flags. */
  public static Workaround adding(Cost cost, List<String> flags) {
    return new Workaround(cost, "", flags);
  }

  /** The optimisation levels below the one that some arguments choose, the highest first. */
  public static List<Workaround> lowerLevels(List<String> arguments, boolean optimisesByDefault) {
    Matcher level =
        arguments.stream()
            .map(LEVEL::matcher)
            .filter(Matcher::matches)
            .reduce((earlier, later) -> later)
            .orElse(null);
    if (level == null) {
      return optimisesByDefault ? List.of(adding(Cost.OPTIMISATION, List.of("-O0"))) : List.of();
    }
    return Stream.of("1", "0")
        .filter(lower -> lower.compareTo(level.group(2)) < 0)
        .map(lower -> level.group(1) + lower + Objects.toString(level.group(3), ""))
        .map(flag -> new Workaround(Cost.OPTIMISATION, level.group(), List.of(flag)))
        .toList();
  }
}
