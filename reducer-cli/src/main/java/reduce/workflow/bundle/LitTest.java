package reduce.workflow.bundle;

import java.util.Set;
import java.util.regex.Pattern;
import reduce.workflow.prose.Words;
import reduce.workflow.run.Result;

/** A regression test for lit, which fails for as long as the tool has the bug. */
final class LitTest {
  private static final Pattern DIRECTIVE =
      Pattern.compile("\\b(RUN|XFAIL|REQUIRES|UNSUPPORTED|END)(?=[:.])");

  private LitTest() {}

  static String of(Result result, Privacy privacy) {
    String comment = Set.of(".ll", ".spvasm").contains(result.suffix()) ? "; " : "// ";
    StringBuilder test = new StringBuilder();
    for (String step : result.litSteps()) {
      test.append(comment).append("RUN: ").append(oneLine(privacy.scrub(step))).append('\n');
    }
    // Lit would obey a directive anywhere in the file, the user's code included.
    if (DIRECTIVE.matcher(result.text() + result.signature().describe()).find()) {
      test.append(comment).append("END.\n");
    }
    String failure = oneLine(privacy.scrub(result.signature()).describe());
    test.append('\n').append(comment).append("Guards against ").append(Words.clip(failure, 200));
    return test + ".\n\n" + result.text();
  }

  private static String oneLine(String text) {
    return text.replaceAll("\\R", " ");
  }
}
