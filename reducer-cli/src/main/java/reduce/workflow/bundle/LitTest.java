package reduce.workflow.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import reduce.engine.Signature;
import reduce.oracles.ByteText;
import reduce.oracles.tools.LitSteps;
import reduce.shell.Command;
import reduce.workflow.files.FileNames;
import reduce.workflow.privacy.Privacy;
import reduce.workflow.prose.Printable;
import reduce.workflow.prose.Words;
import reduce.workflow.reduction.StepResult;

/** A regression test for lit, which fails for as long as the tool has the bug. */
final class LitTest {
  private static final Pattern DIRECTIVE =
      Pattern.compile("\\b(RUN|XFAIL|REQUIRES|UNSUPPORTED|END)(?=[:.])");

  private LitTest() {}

  private static List<String> directives(StepResult step, Command command) {
    String file = " @@ -o assembled" + FileNames.suffix(step.toolInput());
    Optional<Command> assembling = step.assembler().map(line -> Command.parse(line + file));
    return new LitSteps(step.confirmed().host().toolbox(), step.kind().functionIn(step.text()))
        .of(command, assembling);
  }

  static byte[] of(StepResult step, Command command, Privacy privacy) {
    String comment = step.kind().names().comment() + " ";
    Signature signature = step.evidence().signature();
    StringBuilder test = new StringBuilder();
    for (String directive : directives(step, command)) {
      test.append(comment).append(oneLine(privacy.scrub(directive))).append('\n');
    }
    // Lit would obey a directive anywhere in the file, the user's code included.
    if (DIRECTIVE.matcher(step.text() + signature.describe()).find()) {
      test.append(comment).append("END.\n");
    }
    String failure = Printable.line(privacy.scrub(signature).describe());
    test.append('\n').append(comment).append("Guards against ").append(Words.clip(failure, 200));
    return ByteText.of(ByteText.asText((test + ".\n\n").getBytes(UTF_8)) + step.text());
  }

  private static String oneLine(String text) {
    return text.replaceAll("\\R", " ");
  }
}
