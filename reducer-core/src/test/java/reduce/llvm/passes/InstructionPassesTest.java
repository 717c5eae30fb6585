package reduce.llvm.passes;

import static org.assertj.core.api.Assertions.assertThat;
import static reduce.llvm.passes.EditAssert.assertEdits;

import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import reduce.engine.Trials;
import reduce.llvm.LlvmIr;

class InstructionPassesTest {
  private static final String CHAIN =
      """
      define i8 @f(i8 %a) {
        %b = mul i8 %a, 3
        ret i8 %b
      }
      """;

  @Test
  void usersOfADroppedInstructionGetAParameter() {
    assertEdits(new DropInstructions(new Suspects("")), CHAIN)
        .yieldExactly(
            """
        define i8 @f(i8 %a, i8 %b) {
          ret i8 %b
        }
        """);
  }

  @Test
  void orZeroOrOne() {
    assertEdits(new ZeroResults(), CHAIN)
        .yieldExactly("define i8 @f(i8 %a) { ret i8 0 }", "define i8 @f(i8 %a) { ret i8 1 }");
  }

  @Test
  void orItsOperand() {
    assertEdits(new ReuseValues(), CHAIN).yieldExactly("define i8 @f(i8 %a) { ret i8 %a }");
  }

  @Test
  void orAParameterFurtherBack() {
    assertEdits(
            new ReuseValues(),
            "define i8 @f(i8 %a) { %b = mul i8 %a, 3 %c = add i8 %b, 1 ret i8 %c }")
        .include("define i8 @f(i8 %a) { %b = mul i8 %a, 3 ret i8 %a }");
  }

  @Test
  void anAllocaBecomesValuesWithAPhiWherePathsMeet() {
    assertEdits(
            new PromoteAllocas(),
            """
        define i8 @f(i1 %c) {
        entry:
          %x = alloca i8
          store i8 1, ptr %x
          br i1 %c, label %then, label %end
        then:
          store i8 2, ptr %x
          br label %end
        end:
          %r = load i8, ptr %x
          ret i8 %r
        }
        """)
        .yieldExactly(
            """
        define i8 @f(i1 %c) {
        entry:
          br i1 %c, label %then, label %end
        then:
          br label %end
        end:
          %0 = phi i8 [ 1, %entry ], [ 2, %then ]
          ret i8 %0
        }
        """);
  }

  @Test
  void aKernelsLoneStoreGoesThroughAPointerThatItTakes() {
    assertEdits(
            new IsolateInstructions(),
            """
        define spir_kernel void @k(ptr addrspace(1) %p) {
          %a = alloca i8
          store i8 1, ptr %a
          %b = load i8, ptr %a
          ret void
        }
        """)
        .include(
            """
        define spir_kernel void @k(ptr addrspace(1) %p) {
          store i8 1, ptr addrspace(1) %p
          ret void
        }
        """);
  }

  @Test
  void constantsMoveToZeroAndOneButNothingIsDividedByZero() {
    assertEdits(new SimplifyOperands(), "define void @f() { %a = udiv i8 0, 99 ret void }")
        .yieldExactly(
            "define void @f() { %a = udiv i8 0, 1 ret void }",
            "define void @f() { %a = udiv i8 0, 2 ret void }",
            "define void @f() { %a = udiv i8 0, 32 ret void }");
  }

  @Test
  void aConstantExpressionComesApart() {
    assertEdits(
            new SimplifyOperands(),
            """
        @g = global i32 0
        define void @f() {
          store i8 0, ptr getelementptr (i8, ptr @g, i32 1)
          ret void
        }
        """)
        .yieldExactly(
            """
        @g = global i32 0
        define void @f() {
          store i8 0, ptr @g
          ret void
        }
        """,
            """
        @g = global i32 0
        define void @f(ptr %0) {
          store i8 0, ptr %0
          ret void
        }
        """);
  }

  @Test
  void aPointerThatIsAccessedBecomesAParameterOfEveryCallerAndNeverNull() {
    assertEdits(
            new ZeroResults(),
            """
        define void @f() {
          %p = alloca i8
          store i8 0, ptr %p
          ret void
        }
        define void @g() {
          call void @f()
          ret void
        }
        """)
        .yieldExactly(
            """
        define void @f(ptr %p) {
          store i8 0, ptr %p
          ret void
        }
        define void @g(ptr %0) {
          call void @f(ptr %0)
          ret void
        }
        """);
  }

  @Test
  void theOnlyStoreOfAPointerThatIsLoadedAndAccessedStays() {
    assertEdits(
            new DropFunctions(new Suspects("")),
            """
        define void @set(ptr %slot, ptr %p) {
          store ptr %p, ptr %slot
          ret void
        }
        define void @f(ptr %p) {
          %slot = alloca ptr
          call void @set(ptr %slot, ptr %p)
          %q = load ptr, ptr %slot
          store i8 0, ptr %q
          ret void
        }
        """)
        .yieldExactly(
            """
        define void @set(ptr %slot, ptr %p) {
          store ptr %p, ptr %slot
          ret void
        }
        """);
  }

  @Test
  void anAccessLosesItsAggregate() {
    assertEdits(
            new NarrowAccesses(),
            """
            define i16 @f(ptr %p) {
              %q = getelementptr [9 x { i16 }], ptr %p, i32 0, i32 3, i32 0
              %s = load { i16 }, ptr %q
              %a = extractvalue { i16 } %s, 0
              ret i16 %a
            }
            """)
        .yieldExactly(
            """
            define i16 @f(ptr %p) {
              %q = getelementptr i8, ptr %p, i32 3
              %s = load { i16 }, ptr %q
              %a = extractvalue { i16 } %s, 0
              ret i16 %a
            }
            """,
            """
            define i16 @f(ptr %p) {
              %q = getelementptr [9 x { i16 }], ptr %p, i32 0, i32 3, i32 0
              %a = load i16, ptr %q
              ret i16 %a
            }
            """);
  }

  @Test
  void anInstructionThatOnlyHasToBeThereBecomesAnAddition() {
    assertEdits(
            new PlainProducers(new Suspects("%1 = alloca")),
            "define void @f(ptr %p) { %a = ptrtoint ptr %p to i8 %b = alloca i8 ret void }")
        .yieldExactly("define void @f(ptr %p) { %a = add i32 0, 0 %b = alloca i8 ret void }");
  }

  @Test
  void pinsAreAFenceNoinlineAndVolatile() {
    String module =
        """
        define void @g() unnamed_addr%s align 4 {%3$s ret void }
        define void @f(ptr %%p) {
          %%a = load%s i8, ptr %%p
          store%2$s i8 %%a, ptr %%p
          call void @g()
          ret void
        }
        """;

    assertEdits(new Pin(), module.formatted("", "", ""))
        .yieldExactly(
            module.formatted("", "", " fence acquire"),
            module.formatted(" noinline", "", ""),
            module.formatted("", " volatile", ""));
  }

  @Test
  void aPinStaysOnlyWhereItLetsCodeGo() throws Exception {
    String module =
        """
        define void @f(ptr %p) {
          %a = load i32, ptr %p
          %b = mul i32 %a, %a
          store i32 %b, ptr %p
          ret void
        }
        """;
    Trials<?, ?> trials = new Trials<>(new LlvmIr(""), module);
    Predicate<String> allStay = text -> text.matches("(?s).*load.*mul.*store.*");

    assertThat(trials.search(allStay.or(text -> text.contains("load volatile")), 1))
        .isEqualToIgnoringWhitespace(
            "define void @f(ptr %a) { %b = load volatile i32, ptr %a ret void }");
    assertThat(trials.search(allStay, 1)).doesNotContain("volatile");
  }

  @Test
  void storesAreTheLastInstructionsToGo() {
    assertEdits(
            new DropInstructions(new Suspects("")),
            "define void @f(ptr %p) { fence acquire store i8 0, ptr %p ret void }")
        .yieldExactly(
            "define void @f(ptr %p) { store i8 0, ptr %p ret void }",
            "define void @f(ptr %p) { fence acquire ret void }");
  }

  @Test
  void aVectorThatOnlyHasToBeComputedComesFromAnAddition() {
    String module = "define <2 x i8> @f() { %%a = %s ret <2 x i8> %%a }";

    assertEdits(
            new PlainProducers(new Suspects("")),
            module.formatted("insertelement <2 x i8> zeroinitializer, i8 1, i32 0"))
        .yieldExactly(module.formatted("add <2 x i8> zeroinitializer, zeroinitializer"));
  }
}
