package reduce.oracles.compare;

import static java.util.stream.Collectors.joining;

import java.util.List;
import reduce.oracles.compare.Expectation.Element;
import reduce.oracles.device.Device;
import reduce.oracles.failure.FailureKinds;

/** What a comparison prints. */
public final class ComparisonText {
  private static final String RIGHT = "Right on: ";
  private static final String WARNING = "Note: ";
  private static final int MOST_ROWS = 8;

  private ComparisonText() {}

  static String ofAgreement(Device device, boolean isExact, List<String> warnings) {
    return "the outputs agree: %s gives the reference's values%s\n"
            .formatted(device.describe(), isExact ? "" : ", as far as the specification fixes them")
        + lines(WARNING, warnings);
  }

  static String of(WrongResult result, List<Device> right, List<String> warnings) {
    List<byte[]> actual = result.actual();
    Device suspect = result.suspect().device();
    Element first = result.expected().wrongIn(actual).get(0);
    List<String> others =
        right.stream()
            .map(
                device ->
                    device.describe()
                        + (device.equals(suspect) && result.files().stage().module().isEmpty()
                            ? ", from the source with no optimisation"
                            : ", from the source"))
            .toList();
    return "%s: %s is %s, not %s\n"
            .formatted(
                FailureKinds.WRONG_RESULT,
                first.name(),
                first.type().print(first.in(actual)),
                first.type().print(first.bits()))
        + table(result)
        + ("Wrong on: " + suspect.describe() + "\n")
        + (RIGHT + "Oclgrind, which finds no undefined behaviour\n")
        + lines(RIGHT, others)
        + lines(WARNING, warnings);
  }

  /** The first of the wrong values. */
  static String table(WrongResult result) {
    List<byte[]> actual = result.actual();
    List<Element> wrong = result.expected().wrongIn(actual);
    return wrong.stream()
            .limit(MOST_ROWS)
            .map(element -> "  " + row(element, actual))
            .collect(joining())
        + (wrong.size() > MOST_ROWS ? "  and " + (wrong.size() - MOST_ROWS) + " more\n" : "");
  }

  static String row(Element element, List<byte[]> actual) {
    return "%s of %d: expected %s, actual %s\n"
        .formatted(
            element.name(),
            element.count(),
            element.expected(),
            element.type().print(element.in(actual)));
  }

  /** The implementations that an output lists as right. */
  public static List<String> rightIn(String output) {
    return output.lines().filter(line -> line.startsWith(RIGHT)).toList();
  }

  /** What it notes as harmless in this run, and a candidate must not gain. */
  public static List<String> warningsIn(String output) {
    return output.lines().filter(line -> line.startsWith(WARNING)).toList();
  }

  private static String lines(String start, List<String> ends) {
    return ends.stream().map(end -> start + end + "\n").collect(joining());
  }
}
