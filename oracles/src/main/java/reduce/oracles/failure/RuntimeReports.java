package reduce.oracles.failure;

import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import reduce.oracles.spi.Complaint;

/** What a sanitizer or the C++ runtime says as it ends a program. */
final class RuntimeReports implements BuiltInRecogniser {
  private static final Pattern SANITIZER =
      Pattern.compile("SUMMARY: (\\w+Sanitizer): ([a-zA-Z][\\w-]*)?");
  private static final Pattern EXCEPTION =
      Pattern.compile(
          "(?:throwing an instance of '|uncaught exception of type )([\\w:]*\\w)(?:: (.*))?");
  private static final Pattern WHAT = Pattern.compile("what\\(\\): (.*)");

  @Override
  public Optional<Finding> find(String output) {
    return Output.first("SUMMARY: ", SANITIZER, output, (line, match) -> line.says(report(match)))
        .or(
            () ->
                Output.first(
                    "terminat",
                    EXCEPTION,
                    output,
                    (line, match) -> line.says(exception(line, match))));
  }

  private static Complaint report(MatchResult match) {
    return new Complaint(match.group(1), Objects.toString(match.group(2), "leak"));
  }

  private static Complaint exception(Output.Line line, MatchResult match) {
    if (match.group(1).equals("std::bad_alloc")) {
      return new Complaint(FailureKinds.OUT_OF_MEMORY, "");
    }
    String what =
        line.next()
            .match(WHAT)
            .map(found -> found.group(1))
            .orElse(Objects.toString(match.group(2), ""));
    return new Complaint(
        FailureKinds.EXCEPTION, Masks.tidy(match.group(1) + " " + Masks.mask(what)));
  }
}
