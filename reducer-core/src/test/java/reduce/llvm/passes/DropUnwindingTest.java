package reduce.llvm.passes;

import static reduce.llvm.passes.EditAssert.assertEdits;

import org.junit.jupiter.api.Test;

class DropUnwindingTest {
  private static final String HANDLERS =
      """
      define void @f() personality ptr @g {
        invoke void @g() to label %end unwind label %tidy
      tidy:
        %t = cleanuppad within none []
        cleanupret from %t unwind label %choose
      choose:
        %c = catchswitch within none [label %one, label %two] unwind to caller
      one:
        %a = catchpad within %c []
        call void @g() ["funclet"(token %a)]
        catchret from %a to label %end
      two:
        %b = catchpad within %c []
        catchret from %b to label %end
      end:
        ret void
      }
      declare void @g()
      """;

  private static String without(String from, String to, String text) {
    return text.substring(0, text.indexOf(from)) + text.substring(text.indexOf(to));
  }

  @Test
  void everyPadBecomesABranch() {
    assertEdits(new DropUnwinding(), HANDLERS)
        .include(
            """
            define void @f(i1 %0) personality ptr @g {
              call void @g()
              br i1 %0, label %end, label %tidy
            tidy:
              br label %choose
            choose:
              br i1 %0, label %one, label %two
            one:
              call void @g()
              br label %end
            two:
              br label %end
            end:
              ret void
            }
            declare void @g()
            """);
  }

  @Test
  void aHandlerOrAPadGoesWhileTheOthersStay() {
    assertEdits(new DropUnwinding(), HANDLERS)
        .include(without("two:", "end:", HANDLERS).replace(", label %two", ""))
        .include(without("tidy:", "choose:", HANDLERS).replace("%tidy", "%choose"))
        .include(without("choose:", "end:", HANDLERS).replace("label %choose", "to caller"));
  }

  @Test
  void anInnerPadOutlivesTheOneAroundIt() {
    assertEdits(
            new DropUnwinding(),
            """
            define void @f() personality ptr @g {
              invoke void @g() to label %end unwind label %outer
            outer:
              %o = cleanuppad within none []
              invoke void @g() [ "funclet"(token %o) ] to label %done unwind label %inner
            inner:
              %i = cleanuppad within %o []
              cleanupret from %i unwind to caller
            done:
              cleanupret from %o unwind to caller
            end:
              ret void
            }
            declare void @g()
            """)
        .include(
            """
            define void @f(i1 %0) personality ptr @g {
              call void @g()
              br i1 %0, label %end, label %outer
            outer:
              invoke void @g() to label %done unwind label %inner
            inner:
              %i = cleanuppad within none []
              cleanupret from %i unwind to caller
            done:
              ret void
            end:
              ret void
            }
            declare void @g()
            """);
  }
}
