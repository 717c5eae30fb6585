package reduce.chains;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import reduce.engine.Language;
import reduce.engine.Trials;
import reduce.llvm.LlvmIr;
import reduce.opencl.Includes;
import reduce.opencl.OpenClC;
import reduce.text.PlainText;

/** In a link, {@code #} stands for a number, and {@code N} for the link's place in the chain. */
class LongChainsTest {
  private static final int LENGTH = 1000;
  private static final String WANTED = "7777";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          p[0] = | p[#] +                     | 1         | ''      | ;
          p[0] = | (                          | 1         | '* #)'  | ;
          p[0] = | (                          | 7777      | )       | ;
          p[0] = | (int)(long)                | p[7777]   | ''      | ;
          p[0] = | 'p[1] == N ? # :'          | 0         | ''      | ;
          p[0] = | 'max(#,'                   | 1         | )       | ;
          ''     | ''                         | p         | .get(#) | ;
          ''     | 'if (p[#]) { *p = N; } else' | '*p = 0;' | ''    | ''
          ''     | 'while (p[#]) {'           | '*p = 0;' | '}'     | ''
          """)
  void aChainInSourceIsBisected(String start, String left, String core, String right, String end)
      throws Exception {
    String chain = start + links(left) + core + links(right) + end;
    assertBisects(new OpenClC("", Includes.NONE), "void f(int *p) { " + chain + " }");
  }

  @Test
  void aConstantExpressionTooDeepToParseIsBisected() throws Exception {
    String sum = links("add (i64 ") + "ptrtoint (ptr @g to i64)" + links(", i64 #)");
    assertBisects(
        new LlvmIr(""), "@g = global i8 0\ndefine i64 @f() {\n  ret i64 " + sum + "\n}\n");
  }

  @Test
  void aChainOfMetadataNodesIsBisected() throws Exception {
    String nodes =
        IntStream.range(0, LENGTH)
            .mapToObj(i -> "!%d = !{i32 %s, !%d}\n".formatted(i, number(i), i + 1))
            .collect(joining());
    assertBisects(new LlvmIr(""), "!list = !{!0}\n" + nodes + "!" + LENGTH + " = !{}\n");
  }

  @Test
  void nestedBracketsInPlainTextAreBisected() throws Exception {
    assertBisects(new PlainText(), links("(a # ") + links(")"));
  }

  private static String links(String link) {
    return IntStream.range(0, LENGTH)
        .mapToObj(i -> link.replace("#", number(i)).replace("N", Integer.toString(i)) + " ")
        .collect(joining());
  }

  private static String number(int place) {
    return place == LENGTH / 3 ? WANTED : Integer.toString(place + 2);
  }

  private static <D, C> void assertBisects(Language<D, C> language, String text) throws Exception {
    AtomicInteger calls = new AtomicInteger();
    String result =
        new Trials<>(language, text)
            .search(candidate -> calls.incrementAndGet() > 0 && candidate.contains(WANTED), 1);
    assertThat(result).contains(WANTED).hasSizeLessThan(100);
    assertThat(calls).hasValueLessThan(80);
  }
}
