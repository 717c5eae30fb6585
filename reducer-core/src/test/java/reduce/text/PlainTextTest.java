package reduce.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reduce.engine.Cache;
import reduce.engine.Oracle;
import reduce.engine.Pass;
import reduce.engine.Shrinker;
import reduce.engine.Verdict;

class PlainTextTest {
  private final PlainText language = new PlainText();

  @ParameterizedTest
  @ValueSource(strings = {"", "a  ", "\ta(\r\n\"x\\\" é😀 ]\r", "\n\n"})
  void printsBackWhatItRead(String text) {
    assertThat(language.print(language.parse(text))).isEqualTo(text);
  }

  @Test
  void lineTakesTheBlockThatItOpens() {
    assertThat(results(new DropLines(), "f() {\n  x\n}\ng\n")).contains("g\n", "f() {\n}\ng\n");
  }

  @Test
  void emptiesAndUnwrapsBrackets() {
    assertThat(results(new EmptyBrackets(), "f(a[])")).containsExactly("f()");
    assertThat(results(new UnwrapBrackets(), "f(a)")).containsExactly("f a");
  }

  @Test
  void listItemTakesItsComma() {
    assertThat(results(new DropListItems(), "f(a,b)")).containsExactly("f(b)", "f(a)");
  }

  @Test
  void wordTakesEveryLineThatMentionsIt() {
    assertThat(results(new DropMentions(), "OpName %x\nOpNop\n%x = OpUndef\n"))
        .containsExactly("OpNop\n");
  }

  @Test
  void lineKeepsItsIndentation() {
    assertThat(results(new DropTokens(), "  a b\n")).containsExactly("  a\n", "  b\n", "\n");
  }

  @Test
  void shrinksToWhatTheOracleNeeds() throws InterruptedException {
    String shader = "in vec2 uv;\nvoid main() {\n  float x = 1;\n  y = mix(a, dFdx(uv), x);\n}\n";
    assertThat(shrink(shader, text -> text.contains("dFdx(uv)"))).isEqualTo("  dFdx(uv)\n");
  }

  private List<String> results(Pass<Text, Cut> pass, String before) {
    Text text = language.parse(before);
    return pass.edits(text)
        .map(edit -> language.print(language.apply(text, List.of(edit.change())).orElseThrow()))
        .toList();
  }

  private String shrink(String text, Predicate<String> fails) throws InterruptedException {
    Oracle oracle =
        candidate -> fails.test(candidate) ? new Verdict.SameFailure() : new Verdict.Passes();
    Shrinker shrinker = new Shrinker(oracle, Cache.inMemory(), 1);
    return language.print(shrinker.shrink(language, language.parse(text), answer -> {}));
  }
}
