package reduce.workflow.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import reduce.engine.Signature;
import reduce.oracles.Bytes;
import reduce.oracles.tools.LitSteps;
import reduce.shell.Command;
import reduce.workflow.privacy.Privacy;
import reduce.workflow.prose.Words;
import reduce.workflow.steps.Link;

/** A regression test for lit, which fails for as long as the tool has the bug. */
final class LitTest {
  private static final Pattern DIRECTIVE =
      Pattern.compile("\\b(RUN|XFAIL|REQUIRES|UNSUPPORTED|END)(?=[:.])");

  private LitTest() {}

  private static List<String> directives(Link link, Command command) {
    Optional<Command> assembling =
        link.kind()
            .binaryForm()
            .filter(binary -> link.problem().form().isBinary())
            .map(
                binary ->
                    Command.parse(
                        binary.assembler().apply(link.text())
                            + " @@ -o assembled"
                            + binary.suffix()));
    return new LitSteps(
            link.problem().subject().host().toolbox(), link.kind().symbolIn(link.text()))
        .of(command, assembling);
  }

  static byte[] of(Link link, Command command, Privacy privacy) {
    String comment = link.kind().comment() + " ";
    Signature signature = link.evidence().signature();
    StringBuilder test = new StringBuilder();
    for (String directive : directives(link, command)) {
      test.append(comment).append(oneLine(privacy.scrub(directive))).append('\n');
    }
    // Lit would obey a directive anywhere in the file, the user's code included.
    if (DIRECTIVE.matcher(link.text() + signature.describe()).find()) {
      test.append(comment).append("END.\n");
    }
    String failure = oneLine(privacy.scrub(signature).describe());
    test.append('\n').append(comment).append("Guards against ").append(Words.clip(failure, 200));
    return Bytes.of(Bytes.asText((test + ".\n\n").getBytes(UTF_8)) + link.text());
  }

  private static String oneLine(String text) {
    return text.replaceAll("\\R", " ");
  }
}
