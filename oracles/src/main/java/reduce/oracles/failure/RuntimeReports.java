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
    return Output.first("SUMMARY: ", SANITIZER, output, RuntimeReports::report)
        .or(() -> Output.first("terminat", EXCEPTION, output, RuntimeReports::exception));
  }

  private static Finding report(Output.Line line, MatchResult match) {
    String fault = Objects.toString(match.group(2), "leak");
    return line.says(new Complaint(match.group(1), fault), fault);
  }

  private static Finding exception(Output.Line line, MatchResult match) {
    String type = match.group(1);
    if (type.equals("std::bad_alloc")) {
      return line.says(new Complaint(FailureKinds.OUT_OF_MEMORY, ""), type);
    }
    String what =
        line.next()
            .match(WHAT)
            .map(found -> found.group(1))
            .orElse(Objects.toString(match.group(2), ""));
    return line.says(
        new Complaint(FailureKinds.EXCEPTION, Masks.tidy(type + " " + Masks.mask(what))),
        what.isEmpty() ? type : type + ": " + what);
  }
}
