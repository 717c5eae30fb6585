package reduce.oracles.failure;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.oracles.spi.Complaint;

/** A failed {@code assert}, in the words of glibc, libstdc++, musl, macOS or MSVC. */
final class Assertions implements BuiltInRecogniser {
  private static final Pattern GLIBC =
      Pattern.compile(
          "(?<path>[^\\s:]+):(?<line>\\d+): (?<function>.*?):? ?Assertion [`'](?<condition>.*)' failed");
  private static final Pattern MUSL =
      Pattern.compile("Assertion failed: (?<condition>.*) \\((?<path>\\S+): .*: (?<line>\\d+)\\)");
  private static final Pattern MAC =
      Pattern.compile(
          "Assertion failed: \\((?<condition>.*)\\), function .*, file (?<path>.+), line (?<line>\\d+)");
  private static final Pattern MSVC =
      Pattern.compile("Assertion failed: (?<condition>.*), file (?<path>.+), line (?<line>\\d+)");
  private static final Pattern TEMPLATE_ARGUMENTS = Pattern.compile("\\[(?:with )?\\w+ = .*]");

  @Override
  public Optional<Finding> find(String output) {
    return Output.linesWith("Assertion ", output)
        .flatMap(line -> finding(line).stream())
        .findFirst();
  }

  private static Optional<Finding> finding(Output.Line line) {
    return Stream.of(GLIBC, MUSL, MAC, MSVC)
        .map(wording -> wording.matcher(line.text()))
        .filter(Matcher::find)
        .findFirst()
        .map(match -> line.says(complaint(match), match.group("condition")));
  }

  private static Complaint complaint(Matcher match) {
    return new Complaint(
        FailureKinds.ASSERTION,
        Masks.tidy(match.group("condition") + " " + templateArguments(match)),
        match.group("path") + ":" + match.group("line"));
  }

  /** These tell apart the many callers of {@code cast<>} and {@code operator[]}. */
  private static String templateArguments(Matcher match) {
    Matcher arguments =
        TEMPLATE_ARGUMENTS.matcher(match.pattern().equals(GLIBC) ? match.group("function") : "");
    return arguments.find() ? arguments.group() : "";
  }
}
