package reduce.workflow.explain;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import reduce.llvm.LlvmIr;
import reduce.workflow.kinds.Document;

class QuotableVariantsTest {
  private static List<String> of(String body) throws Exception {
    String module = "define void @f(ptr %p) {\n" + body + "\n  ret void\n}\n";
    return QuotableVariants.of(Document.parse(new LlvmIr(""), module))
        .map(variant -> variant.from() + " => " + variant.to())
        .toList();
  }

  @Test
  void aChangeToOneOfSeveralOccurrencesIsLeftOut() throws Exception {
    assertThat(of("%a = add i8 7, 70\n%b = add i8 7, %a\n%c = and i8 %a, %b"))
        .containsExactlyInAnyOrder("i8 => i32", "and => or");
  }

  @Test
  void aSubstitutionThatDeletesAnInstructionIsLeftOut() throws Exception {
    assertThat(of("%a = extractelement <2 x half> zeroinitializer, i32 0"))
        .contains("half => float")
        .doesNotContain("<2 x half> => half");
  }

  @Test
  void aLongQuoteIsLeftOut() throws Exception {
    assertThat(of("%a = alloca <{ " + "ptr, ".repeat(20) + "half }>"))
        .containsExactly("half => float");
  }
}
