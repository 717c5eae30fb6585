package reduce.opencl.launch;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.BiFunction;
import reduce.engine.SyntaxException;

/**
 * A launch as it was read from the format of {@code oclgrind-kernel}.
 *
 * @param kernelLine the line that names the kernel
 * @param argumentLines the line of each argument
 */
public record SimFile(Launch launch, int kernelLine, List<Integer> argumentLines) {
  private static final int VALUES_ON_A_LINE = 16;

  /**
   * Reads a file.
   *
   * @param typeOf gives the type of an argument that names none, from its kernel and its index
   */
  public static SimFile parse(String text, BiFunction<String, Integer, ScalarType> typeOf)
      throws SyntaxException {
    return new SimParser(text, typeOf).file();
  }

  /** The text for a launch of a kernel in a file. Every argument names its type. */
  public static String print(String file, Launch launch) {
    return String.join("\n", file, launch.kernel(), sizes(launch.global()), sizes(launch.local()))
        + launch.arguments().stream().map(SimFile::print).collect(joining("", "\n", ""));
  }

  private static String sizes(List<Integer> sizes) {
    return sizes.stream().map(String::valueOf).collect(joining(" "));
  }

  private static String print(Argument given) {
    if (given.values().isEmpty()) {
      return "<null uchar>\n";
    }
    boolean isReadable = given.values().stream().allMatch(given.type()::isReadable);
    Argument argument = isReadable ? given : given.viewedAs(given.type().unsigned());
    List<Long> values = argument.values();
    String start = "<size=" + argument.size() + " " + argument.type();
    String end = argument.role() == Argument.Role.DUMPED ? " dump>" : ">";
    if (argument.role() == Argument.Role.LOCAL) {
      return start + end + "\n";
    } else if (values.size() > 1 && values.stream().allMatch(values.get(0)::equals)) {
      return start + " fill=" + argument.type().print(values.get(0)) + end + "\n";
    }
    StringBuilder text = new StringBuilder(start + end);
    for (int at = 0; at < values.size(); at++) {
      boolean breaksLine = values.size() > VALUES_ON_A_LINE && at % VALUES_ON_A_LINE == 0;
      text.append(breaksLine ? '\n' : ' ').append(argument.type().print(values.get(at)));
    }
    return text.append('\n').toString();
  }
}
