package reduce.llvm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import reduce.engine.SyntaxException;
import reduce.llvm.ir.Verbatim;
import reduce.llvm.parse.ModuleParser;

class DamageTest {
  private static final Pattern TOKEN = Pattern.compile("[-\\w.%@!#$]+|\\s+|.");

  @ParameterizedTest
  @MethodSource("reduce.llvm.Sample#all")
  void damageGivesAModuleOrALocatedError(Sample sample) {
    Random random = new Random(1);
    List<String> tokens = TOKEN.matcher(sample.text()).results().map(MatchResult::group).toList();
    int modules = 0;
    for (int round = 0; round < 80; round++) {
      String text = String.join("", damaged(tokens, random));
      try {
        RoundTripTest.reprinted(text);
        modules++;
      } catch (SyntaxException error) {
        assertThat(error.line()).isBetween(1, (int) text.lines().count() + 1);
      }
    }
    assertThat(modules).isBetween(1, 79);
  }

  @ParameterizedTest
  @ValueSource(strings = {"(", "[1 x ", "{", "!{", "<{ ", "i8 bitcast ("})
  void deepBracketsCostOneEntityItsEdits(String opening) throws SyntaxException {
    String closing =
        Map.of('(', ")", '[', "]", '{', "}", '!', "}", '<', "}>", 'i', ")").get(opening.charAt(0));
    String deep = opening.repeat(20_000) + closing.repeat(20_000);
    String text =
        "@g = global %s\n@h = global i8 0\ndefine void @f() {\n  ret %s\n}".formatted(deep, deep);

    assertThat(ModuleParser.parse(text).all(Verbatim.class)).hasSize(2);
    assertThat(RoundTripTest.reprinted(text)).isEqualToIgnoringWhitespace(text);
  }

  @ParameterizedTest
  @ValueSource(strings = {"*", " no_cfi", " metadata", " personality i8"})
  void longChainsInABodyDoNotOverflowTheStack(String link) throws SyntaxException {
    String text = "define void @f() {\n  call void @g(i8" + link.repeat(20_000) + " null)\n}\n";
    assertThat(RoundTripTest.reprinted(text)).isEqualToIgnoringWhitespace(text);
  }

  @Test
  void aFileThatIsCutOffSaysWhere() {
    assertThatThrownBy(() -> ModuleParser.parse("@g = global i8 0\ndefine void @f() {\n  ret"))
        .hasMessage("line 2: this '{' is never closed");
  }

  private static List<String> damaged(List<String> tokens, Random random) {
    List<String> damaged = new ArrayList<>(tokens);
    for (int blows = 1 + random.nextInt(4); blows > 0 && !damaged.isEmpty(); blows--) {
      int at = random.nextInt(damaged.size());
      switch (random.nextInt(12)) {
        case 0 -> damaged.subList(at, damaged.size()).clear();
        case 1, 2, 3, 4, 5 -> damaged.remove(at);
        default -> Collections.swap(damaged, at, random.nextInt(damaged.size()));
      }
    }
    return damaged;
  }
}
