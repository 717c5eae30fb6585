package reduce.llvm.passes;

import static org.assertj.core.api.Assertions.assertThat;
import static reduce.llvm.passes.EditAssert.assertEdits;

import org.junit.jupiter.api.Test;
import reduce.engine.Trials;
import reduce.llvm.LlvmIr;

/** No edit moves a trigger to a kind of place that the input did not have. */
class SameCauseTest {
  @Test
  void aTypeThatTheFailureNamesStaysWithTheInstructionThatConsumesIt() throws Exception {
    String module =
        """
        define i32 @f(i32 %a) {
          %b = trunc i32 %a to i2
          switch i2 %b, label %x [ i2 1, label %y ]
        x:
          ret i32 1
        y:
          ret i32 2
        }
        """;
    assertThat(reduced("Invalid bit width in input: 2", module, "i2"))
        .isEqualToIgnoringWhitespace(
            "define void @f() { switch i2 0, label %bb1 [] bb1: ret void }");
  }

  @Test
  void aTypeThatTheFailureNamesDoesNotPassFromAnIntrinsicToAnOrdinaryFunction() throws Exception {
    String module =
        """
        define i32 @f(<4 x i1> %a) {
          %b = bitcast <4 x i1> %a to i4
          %c = call i4 @llvm.ctpop.i4(i4 %b)
          %d = zext i4 %c to i32
          ret i32 %d
        }
        declare i4 @llvm.ctpop.i4(i4)
        """;
    assertThat(reduced("Invalid bit width in input: 4", module, "(i4"))
        .contains("@llvm.ctpop.i4(i4")
        .doesNotContain("@ext");
  }

  @Test
  void aMemberThatTheFailureNamesStaysAMember() throws Exception {
    String module = "%S = type { i8, [0 x i8] } define void @f(%S* %p) { ret void }";
    assertThat(reduced("bad size: [0 x i8]", module, "[0 x")).contains("{ [0 x i32] }");
  }

  @Test
  void aTypeDoesNotMoveFromTheCodeIntoASignature() throws Exception {
    String module =
        """
        define void @f(ptr %p) {
          %a = load fp128, ptr %p
          store fp128 %a, ptr %p
          ret void
        }
        """;
    assertThat(reduced("", module, "fp128"))
        .contains("void @f(ptr %a)")
        .containsPattern("(load|store) fp128");
  }

  @Test
  void theAddressOfALoadIsNotReturned() {
    assertEdits(
            new ReturnValues(),
            "define void @f(ptr %p) { %q = getelementptr i8, ptr %p, i32 1 %a = load i8, ptr %q ret void }")
        .yieldNothing();
  }

  @Test
  void aPointerThatACallGetsDoesNotBecomeNullEvenBesideOneThatIs() {
    assertEdits(
            new DropParameters(),
            """
            declare void @_Z3usePcS_(ptr, ptr)
            define void @f(ptr %p) {
              call void @_Z3usePcS_(ptr null, ptr %p)
              ret void
            }
            """)
        .yieldNothing();
    assertEdits(
            new SimplifyOperands(),
            """
            declare void @_Z3usePcS_(ptr, ptr, ptr)
            define void @f(ptr %p) {
              call void @_Z3usePcS_(ptr null, ptr %p, ptr %p)
              ret void
            }
            """)
        .yieldNothing();
  }

  @Test
  void aVariableKeepsItsAddressSpace() {
    assertEdits(new PlainTypes(), "@g = addrspace(1) global ptr addrspace(1) null").yieldNothing();
  }

  private static String reduced(String failure, String module, String trigger) throws Exception {
    return new Trials<>(new LlvmIr(failure), module).search(text -> text.contains(trigger), 1);
  }
}
