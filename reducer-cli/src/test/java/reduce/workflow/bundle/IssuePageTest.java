package reduce.workflow.bundle;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reduce.engine.Signature;
import reduce.oracles.failure.Headline;
import reduce.shell.Command;
import reduce.workflow.request.Sizes;
import reduce.workflow.stored.Disclosure;
import reduce.workflow.stored.Ending;
import reduce.workflow.stored.Explanation;
import reduce.workflow.stored.Report;

class IssuePageTest {
  private static final int GITHUBS_LIMIT = 65_536;

  @Test
  void nothingOfTheUsersBreaksOutOfItsFenceOrSpan() {
    String text = "`` <b>x</b>\n```\n# heading\n````\n[link](x)";
    String html =
        HtmlRenderer.builder().build().render(Parser.builder().build().parse(pageWith(text, 2)));
    assertThat(html).contains("&lt;b&gt;x").doesNotContain("<b>", "<a ", "<h1>heading");
  }

  @Test
  void aBarInAQuoteDoesNotEndItsCell() {
    assertThat(pageWith("a|b", 1))
        .contains("| `a\\|b` | `a\\|b` | fails in another way: `a\\|b` |");
  }

  @ParameterizedTest
  @ValueSource(strings = {"x", "`"})
  void thePageFitsGitHubWhateverItsPartsHold(String character) {
    for (int length : List.of(15_000, 2 * GITHUBS_LIMIT)) {
      for (int steps = 2; steps <= 5; steps++) {
        assertThat(pageWith(character.repeat(length), steps)).hasSizeLessThan(GITHUBS_LIMIT);
      }
    }
  }

  private static String pageWith(String text, int steps) {
    Signature signature = new Signature("clspv", "assertion", text, "", List.of(text));
    Sizes sizes = new Sizes(1, 1, 1);
    Report.Result result =
        new Report.Result(
            "reduced.ll",
            "reduced.ll",
            Command.of(List.of("clspv", text)).toString(),
            "",
            "",
            signature,
            text,
            text,
            sizes,
            sizes);
    Report.Build build = new Report.Build("clspv", "clspv", text, "", "", "");
    Explanation.Change change = new Explanation.Change(text, text);
    Explanation.Reaction otherwise =
        new Explanation.Reaction(Explanation.Reaction.Kind.OTHERWISE, text);
    Report report =
        new Report(
            1,
            "a.ll",
            text,
            text,
            Ending.FINISHED,
            true,
            1,
            1,
            1,
            0,
            1,
            Collections.nCopies(steps, result),
            List.of(new Report.BlamedPass("InstCombinePass", "reduced.ll", text)),
            new Explanation(
                Collections.nCopies(9, new Explanation.Variation("reduced.ll", change, true, text)),
                List.of(new Explanation.OtherBuild(text, text, otherwise, otherwise)),
                List.of(new Explanation.Workaround(text, "-O0", "a device"))),
            result.command(),
            List.of(build),
            List.of(),
            List.of(),
            List.of(),
            new Disclosure());
    return IssuePage.of(
        report,
        new Lead(new Headline("clspv", "assertion", text, text, text, false, text), "", text),
        Collections.nCopies(
            steps, new IssuePage.Source(text, "LLVM IR", "llvm", "", "", List.of())),
        Set.of());
  }
}
