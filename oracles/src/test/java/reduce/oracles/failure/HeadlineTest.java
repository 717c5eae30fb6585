package reduce.oracles.failure;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The line that people read of a failure. */
class HeadlineTest {
  private static String of(int status, String output) {
    return Headline.of(Failures.signature(status, output), output, StackTrace.in(output))
        .what(UnaryOperator.identity());
  }

  private static String ofCrash(String... functions) {
    return of(Failures.SEGFAULT, Failures.trace(functions));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {
        "Attribute 'optnone' requires 'noinline'!\\nLLVM ERROR: Broken module found | broken module: Attribute 'optnone' requires 'noinline'!",
        "LLVM ERROR: 3 lanes of 'half' (in function: k) | fatal error: 3 lanes of 'half'",
        "error: line 9: Block '7[%7]' has 2 headers | invalid SPIR-V: Block '7[%7]' has 2 headers",
        "k.cl:1:10: fatal error: 'a.h' file not found | k.cl:1:10: fatal error: 'a.h' file not found",
        "InvalidFunctionCall: Unexpected llvm intrinsic:\\n llvm.a.v4i32 [Src: a/W.cpp:8 false ] | InvalidFunctionCall: Unexpected llvm intrinsic: llvm.a.v4i32 at W.cpp:8",
        "Width 24 is 'odd'\\nUNREACHABLE executed at /a/P.cpp:3! | UNREACHABLE: Width 24 is 'odd' at P.cpp:3",
        "ptxas k.ptx, line 3; fatal : Parsing error near '.u3' | invalid PTX: Parsing error near '.u3'",
        "Segmentation fault\\nerror: file does not exist 'out.spv' | SIGSEGV",
        "SPIRV-Cross threw an exception: Bad cast | internal error: Bad cast",
        "~~ | exit status 1"
      })
  void hasTheToolsRealWords(String output, String expected) {
    assertThat(of(1, output.replace("\\n", "\n"))).isEqualTo(expected);
  }

  @Test
  void namesTheFirstFunctionBelowTheAccessors() {
    assertThat(
            ofCrash(
                "llvm::Value::getType() const",
                "llvm::GEPOperator::getPointerOperand()",
                "decltype(auto) llvm::cast<A, B>(B*)",
                "clspv::FooPass::runOnGep(llvm::Module&)"))
        .isEqualTo("SIGSEGV in clspv::FooPass::runOnGep");
  }

  @Test
  void doesNotPutTheFailureInAFunctionThatOnlyLeadsThere() {
    assertThat(ofCrash("llvm::computeKnownBits(V*)", "??", "clspv::FooPass::run(M&)"))
        .isEqualTo("SIGSEGV in code called from clspv::FooPass::run");
  }

  @Test
  void namesNeitherAnOffsetNorWhatRunsOrVerifiesThePasses() {
    assertThat(ofCrash("llvm::Type::getScalarType()", "??", "llvm::FPPassManager::run(F&)"))
        .isEqualTo("SIGSEGV");
    assertThat(of(1, "LLVM ERROR: odd\n1.\tRunning pass \"verify\"")).isEqualTo("fatal error: odd");
  }

  @Test
  void placesAnAssertionInAHeaderAtItsFirstCallerInTheTool() {
    String output =
        """
        tool: /llvm/Casting.h:5: cast: Assertion `isa' failed.
         #0 0x1a abort ./stdlib/abort.c:81:7
         #1 0x2a decltype(auto) llvm::cast<A, B>(B*) /llvm/Casting.h:5:3
         #2 0x2b clspv::typeOf(llvm::Value*) /home/me/clspv/lib/Types.h:7:3
         #3 0x3a clspv::lower(llvm::Value*) /home/me/clspv/lib/Lower.cpp:88:12
        """;
    assertThat(of(134, output)).isEqualTo("assertion: isa in clspv::lower at Lower.cpp:88");
  }

  @Test
  void ofALongMessageHasWhatTellsMost() {
    String condition = "isSound(operand) && ".repeat(8);

    assertThat(of(134, "t: a.cpp:5: f: Assertion `" + condition + "\"Odd operand\"' failed."))
        .isEqualTo("assertion: \"Odd operand\" at a.cpp:5");
    assertThat(of(1, "error: line 9: A block is out of order. Because " + condition))
        .isEqualTo("invalid SPIR-V: A block is out of order.");
  }

  @Test
  void aStackOverflowIsInTheFunctionsThatRepeat() {
    String[] functions = new String[256];
    Arrays.setAll(functions, depth -> depth == 0 ? "leaf()" : depth % 2 == 0 ? "even()" : "odd()");

    assertThat(StackTrace.in(Failures.trace(functions)).text()).isEqualTo("odd\neven");
  }

  @Test
  void aStackHasNeitherLibcNorThePassManager() {
    String trace =
        """
        #0  0x7f01 in raise () from /lib/libc.so.6
        #1  0x7f02 in abort () from /lib/libc.so.6
        #2  0x5501 in lower (v=...) at /src/lib/Lower.cpp:88
        #3  0x00005502 in ?? ()
        #4  0x5503 in clspv::FooPass::run (m=...) at /src/lib/Foo.cpp:12
        #5  0x5504 in llvm::detail::PassModel<llvm::Module>::run (m=...) at PassManagerInternal.h:9
        #6  0x5505 in llvm::PassManager<llvm::Module>::run (m=...) at PassManager.h:5
        #7  0x5506 in clspv::Compile (n=...) at /src/lib/Compiler.cpp:7
        """;
    assertThat(StackTrace.in(trace).text().lines())
        .containsExactly(
            "lower at Lower.cpp:88",
            "[a frame with no symbol]",
            "clspv::FooPass::run at Foo.cpp:12");
  }

  @Test
  void aFailureThatNamesNoFunctionIsPlacedAsAnotherRunOfIt() {
    Headline unplaced = new Headline("opt", "assertion", "p", "Casting.h:9", "", false, "fold");
    Headline placed = new Headline("cc", "assertion", "p", "", "Fold::run", false, "");
    Headline elsewhere = new Headline("cc", "assertion", "p", "", "Other::run", false, "");

    assertThat(unplaced.orPlacedAs(placed).describe())
        .isEqualTo("opt: assertion: p in Fold::run (pass fold)");
    assertThat(placed.orPlacedAs(elsewhere)).isEqualTo(placed);
  }
}
