package reduce.workflow.bundle;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reduce.command.Command;
import reduce.engine.Signature;
import reduce.workflow.run.Ending;
import reduce.workflow.run.Sizes;

class IssuePageTest {
  private static final int GITHUBS_LIMIT = 65_536;

  @Test
  void nothingOfTheUsersBreaksOutOfItsFenceOrSpan() {
    String text = "`` <b>x</b>\n```\n# heading\n````\n[link](x)";
    String html =
        HtmlRenderer.builder().build().render(Parser.builder().build().parse(pageWith(text)));
    assertThat(html).contains("&lt;b&gt;x").doesNotContain("<b>", "<a ", "<h1>heading");
  }

  @ParameterizedTest
  @ValueSource(strings = {"x", "`"})
  void thePageFitsGitHubWhateverItsPartsHold(String character) {
    for (int length : List.of(15_000, 1_000_000)) {
      assertThat(pageWith(character.repeat(length))).hasSizeLessThan(GITHUBS_LIMIT);
    }
  }

  private static String pageWith(String text) {
    Signature signature = new Signature("clspv", "assertion", text, "", List.of(text));
    Sizes sizes = new Sizes(1, 1, 1);
    Report.Reduced result =
        new Report.Reduced(
            "reduced.ll",
            "reduced.ll",
            Command.of(List.of("clspv", text)).toString(),
            "",
            signature,
            text,
            sizes,
            sizes);
    Report.Build build = new Report.Build("clspv", "clspv", text, "", "", "");
    Report report =
        new Report(
            1,
            "a.ll",
            Ending.FINISHED,
            true,
            1,
            1,
            1,
            1,
            List.of(result, result),
            List.of(build),
            List.of(),
            List.of(),
            List.of());
    return IssuePage.of(report, List.of(text, text));
  }
}
