package reduce.oracles.failure;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import reduce.engine.Signature;
import reduce.oracles.process.Run;

/** Each shape of failure: what identifies the bug is held, and what varies is masked. */
class DiagnosisTest {
  private static final int ABORTED = 134;
  private static final int SEGFAULT = 139;

  private static Diagnosis diagnosis(int status, String output) {
    Run run =
        new Run(0, Run.Termination.EXITED, status, output, "", Duration.ZERO, Optional.empty());
    return Diagnosis.of(() -> "tool", run, output);
  }

  private static Signature signature(int status, String output) {
    return diagnosis(status, output).signature();
  }

  private static Arguments shape(String name, int status, String output, String expected) {
    return Arguments.of(Named.of(name, status), output, expected);
  }

  static Stream<Arguments> assertionsAndUnreachables() {
    return Stream.of(
        shape(
            "unreachable",
            ABORTED,
            "Err: SrcTy = i64\nOdd operand\nUNREACHABLE executed at /src/lib/Foo.cpp:88!",
            "UNREACHABLE: Odd operand at Foo.cpp:88"),
        shape(
            "unreachable glued to IR",
            ABORTED,
            "  %7 = freeze i32 %aOdd operand\nUNREACHABLE executed at Foo.cpp:88!",
            "UNREACHABLE: Odd operand (freeze) at Foo.cpp:88"),
        shape(
            "unreachable with no location",
            ABORTED,
            "unrelated\nUNREACHABLE executed!",
            "UNREACHABLE"),
        shape(
            "glibc",
            ABORTED,
            "tool: /src/Foo.cpp:88: void f(T*) [with T = X]: Assertion `p && \"why\"' failed.",
            "assertion: p && \"why\" [with T = X] at Foo.cpp:88"),
        shape(
            "libstdc++",
            ABORTED,
            "/usr/bits/vector.h:9: T& at(int) [T = int]: Assertion '__n < size()' failed.",
            "assertion: __n < size() [T = int] at vector.h:9"),
        shape(
            "musl",
            ABORTED,
            "Assertion failed: p && \"why\" (/src/Foo.cpp: f: 88)",
            "assertion: p && \"why\" at Foo.cpp:88"),
        shape(
            "macOS",
            ABORTED,
            "Assertion failed: (p && \"why\"), function f, file Foo.cpp, line 88.",
            "assertion: p && \"why\" at Foo.cpp:88"),
        shape(
            "MSVC",
            3,
            "Assertion failed: p && \"why\", file C:\\src\\Foo.cpp, line 88",
            "assertion: p && \"why\" at Foo.cpp:88"));
  }

  static Stream<Arguments> fatalErrors() {
    return Stream.of(
        shape(
            "fatal error",
            ABORTED,
            "LLVM ERROR: no such thing: '@x' in 12",
            "fatal error: no such thing: '_' in N"),
        shape(
            "in clang",
            70,
            "fatal error: error in backend: no such thing\n1.\tRunning pass 'Outer' on module 'k'.\n2.\tRunning pass 'Foo' on function '@k'",
            "fatal error: no such thing in Foo"),
        shape(
            "new pass manager",
            ABORTED,
            "LLVM ERROR: odd\n1.\tRunning pass \"foo<x=1>\" on function \"k\"",
            "fatal error: odd in foo"),
        shape(
            "cannot select an intrinsic",
            ABORTED,
            "LLVM ERROR: Cannot select: intrinsic %llvm.foo",
            "fatal error: Cannot select: llvm.foo"),
        shape(
            "cannot select a node",
            ABORTED,
            "LLVM ERROR: Cannot select: 0x55d0: f32 = fpow nnan t2, t4\nIn function: k",
            "fatal error: Cannot select: fpow"),
        shape(
            "GlobalISel",
            ABORTED,
            "LLVM ERROR: unable to legalize instruction: %7:fid(s32) = nsw G_FOO %3:fid (in function: k)",
            "fatal error: unable to legalize instruction: G_FOO"),
        shape(
            "verifier after a pass",
            ABORTED,
            "Instruction does not dominate all uses!  %a = add i32 %b, 1\nOther\nLLVM ERROR: Broken module found, compilation aborted!",
            "broken module: Instruction does not dominate all uses! (add)"),
        shape(
            "unsupported",
            1,
            "error: <unknown>:0:0: in function k void (ptr addrspace(1), i32): A call to '__mulsf3' is not supported",
            "unsupported: A call to __mulsf3 is not supported"),
        shape(
            "out of memory",
            ABORTED,
            "LLVM ERROR: out of memory\nAllocation failed\n1.\tRunning pass 'Foo'",
            "out of memory"));
  }

  static Stream<Arguments> spirvErrors() {
    return Stream.of(
        shape(
            "bit width",
            10,
            "InvalidBitWidth: Invalid bit width in input: 24",
            "InvalidBitWidth: Invalid bit width in input: 24"),
        shape(
            "intrinsic",
            8,
            "InvalidFunctionCall: Unexpected llvm intrinsic:\n llvm.foo.v4i32 [Src: lib/Foo.cpp:88 false ]",
            "InvalidFunctionCall: Unexpected llvm intrinsic: llvm.foo.i32 at Foo.cpp:88"),
        shape(
            "extension",
            18,
            "RequiresExtension: Feature requires the following SPIR-V extension:\n SPV_X_y",
            "RequiresExtension: Feature requires the following SPIR-V extension: SPV_X_y"),
        shape(
            "quoted IR",
            11,
            "InvalidModule: Bad cast\n\n  %c = addrspacecast ptr addrspace(3) %p to ptr addrspace(1)",
            "InvalidModule: Bad cast (addrspacecast addrspace(3) addrspace(1))"),
        shape(
            "quoted type",
            7,
            "InvalidArraySize: Too small: [0 x float] [Src: ./Foo.cpp:4 n >= 1 ]",
            "InvalidArraySize: Too small at Foo.cpp:4"),
        shape(
            "validator's rule",
            1,
            "error: line 9: OpLoad Pointer <id> '7[%p]' is not in 'k' id <3>.\n  %8 = OpLoad %uint %p",
            "invalid SPIR-V: OpLoad Pointer <id> '_' is not in '_' id <N>. (OpLoad)"),
        shape(
            "extended instruction",
            1,
            "error: line 3: ID 5[%5] is odd\n  %7 = OpExtInst %void %2 DebugTypeMember %5",
            "invalid SPIR-V: ID '_' is odd (OpExtInst DebugTypeMember)"),
        shape(
            "VUID",
            1,
            "error: line 3: [VUID-StandaloneSpirv-None-04633] No good",
            "invalid SPIR-V: [VUID-StandaloneSpirv-None-04633] No good"),
        shape(
            "does not parse",
            1,
            "error: 40: Invalid instruction OpExtInst starting at word 99: short",
            "invalid SPIR-V: Invalid instruction OpExtInst starting at word N: short"),
        shape(
            "starved validator",
            1,
            "error: line 0: Invalid SPIR-V magic number.",
            "input rejected: Invalid SPIR-V magic number"),
        shape(
            "broken input",
            1,
            "Bad!\nllc: error: a.ll: input module is broken!",
            "input rejected: input module is broken"));
  }

  static Stream<Arguments> crashes() {
    return Stream.of(
        shape(
            "bare signal",
            SEGFAULT,
            "k.cl:1:2: warning: odd\n  %a = add i32 1, 2",
            "signal: SIGSEGV"),
        shape(
            "symbolised",
            SEGFAULT,
            " #0 0x7f01 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) (/lib/libLLVM.so+0x1)\n #1 0x7f02 (/lib/libc.so.6+0x3c050)\n #2 0x7f03 void ns::f<int>(int) /src/Foo.cpp:88:3\n #3 0x7f04 (anonymous namespace)::Foo::runOnModule(M&) (/lib/libX.so+0x1a2b)",
            "signal: SIGSEGV in ns::f, Foo::runOnModule, Foo"),
        shape(
            "unsymbolised, LLVM 22",
            SEGFAULT,
            "0  libLLVM.so 0x00007f01 llvm::sys::RunSignalHandlers() + 80\n1  libLLVM.so 0x00007f02\n2  libc.so.6 0x00007f03\n3  libX.so 0x00007f04 ns::f(int) + 54\n4  tool 0x00005a4b0d70",
            "signal: SIGSEGV in ns::f, tool+0xd70"),
        shape(
            "unsymbolised, LLVM 15",
            SEGFAULT,
            "tool(+0x11)[0x7f00]\ntool(+0x22)[0x7f00]\n/lib/libc.so.6(+0x3c050)[0x7f01]\n/lib/libX.so(_ZN2ns1fEi+0x36)[0x7f02]\n/lib/libX.so(+0x1a2b)[0x7f03]",
            "signal: SIGSEGV in ns::f, libX.so+0x1a2b"),
        shape(
            "shared assertion",
            ABORTED,
            "Casting.h:5: cast: Assertion `isa' failed.\n#0  0x7f01 in __GI_abort () at abort.c:79\n#1  0x7f02 in llvm::cast<A, B>(B*) ()\n#2  0x7f03 in helper(int) ()\n#3  0x7f04 in ns::FooPass::run(M&) ()",
            "assertion: isa at Casting.h:5 in helper, FooPass"),
        shape(
            "clang's driver",
            1,
            "1.\tk.cl:3:5: current parser token 'x'\nclang: error: clang frontend command failed with exit code 139 (use -v to see invocation)",
            "signal: SIGSEGV"),
        shape(
            "sanitizer",
            1,
            "    #0 0x4f in __asan_memcpy (/t+0x1)\n    #1 0x50 in std::copy(int) /bits/algo.h:1\n    #2 0x51 in ns::f() /src/Foo.cpp:88:3\n\nSUMMARY: AddressSanitizer: heap-use-after-free /src/Foo.h:88:3 in ns::f()",
            "AddressSanitizer: heap-use-after-free in ns::f"),
        shape(
            "exception",
            ABORTED,
            "terminate called after throwing an instance of 'std::out_of_range'\n  what():  index 7 >= 3",
            "uncaught exception: std::out_of_range index N >= N"),
        shape(
            "bad_alloc",
            ABORTED,
            "terminate called after throwing an instance of 'std::bad_alloc'",
            "out of memory"),
        shape(
            "plain error",
            1,
            "k.cl:1:2: warning: an error?\nk.cl:3:4: \u001b[31merror: \u001b[0mno member 'x'\n1 error generated.",
            "error: no member '_' (exit status 1)"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource({"assertionsAndUnreachables", "fatalErrors", "spirvErrors", "crashes"})
  void holdsWhatIdentifiesTheBug(int status, String output, String expected) {
    assertThat(signature(status, output + "\n").describe()).isEqualTo("tool: " + expected);
  }

  @Test
  void aStackOverflowIsItsRepeatingFunctions() {
    String top = "libX.so(+0x%x)[0x7f01]\n";
    String cycle = "libX.so(_Z1fv+0x1)[0x7f02]\nlibX.so(_Z1gv+0x2)[0x7f03]\n".repeat(120);
    Signature overflow = signature(SEGFAULT, top.formatted(1) + cycle);

    assertThat(overflow.describe()).isEqualTo("tool: stack overflow in f, g");
    assertThat(overflow.matches(signature(SEGFAULT, top.formatted(2) + cycle.replace("1g", "1f"))))
        .isTrue();
    assertThat(overflow.matches(signature(SEGFAULT, cycle.replace("_Z1", "_Z2x")))).isFalse();
  }

  @Test
  void aFaultSaysMoreThanTheRejectionBeforeIt() {
    assertThat(signature(SEGFAULT, "a.ll:1:1: error: expected type").detail()).isEqualTo("SIGSEGV");
  }

  @Test
  void aLongMessageIsCutAtTheSameWordWhateverItsNames() {
    String message = "LLVM ERROR: %s is " + "very ".repeat(80) + "odd";

    assertThat(signature(ABORTED, message.formatted("@a")))
        .isEqualTo(signature(ABORTED, message.formatted("@a_much_longer_name")));
  }

  @Test
  void aMovedLineIsAnotherBugInOneBuildOnly() {
    Signature before = signature(ABORTED, "Odd\nUNREACHABLE executed at Foo.cpp:88!\n");
    Signature after = signature(ABORTED, "Odd\nUNREACHABLE executed at /b/Foo.cpp:97!\n");

    assertThat(before.matches(after)).isFalse();
    assertThat(before.resembles(after)).isTrue();
    assertThat(before.resembles(signature(ABORTED, "Odd\nUNREACHABLE executed at Bar.cpp:88!\n")))
        .isFalse();
  }

  @Test
  void asksForFramesOnlyWhereTheyWouldTellBugsApart() {
    assertThat(diagnosis(SEGFAULT, "").lacksFrames()).isTrue();
    assertThat(FailureKinds.isVague(diagnosis(SEGFAULT, "").signature())).isTrue();
    assertThat(diagnosis(ABORTED, "Odd\nUNREACHABLE executed at Utils.cpp:1!\n").lacksFrames())
        .isTrue();
    assertThat(diagnosis(ABORTED, "Odd\nUNREACHABLE executed at FooPass.cpp:1!\n").lacksFrames())
        .isTrue();
    String stack = Failures.trace("n::type", "n::constant");
    assertThat(
            diagnosis(ABORTED, "Odd\nUNREACHABLE executed at FooPass.cpp:1!\n" + stack)
                .lacksFrames())
        .isFalse();
    assertThat(diagnosis(10, "InvalidBitWidth: Invalid bit width in input: 24\n").lacksFrames())
        .isFalse();
  }
}
