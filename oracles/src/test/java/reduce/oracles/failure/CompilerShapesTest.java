package reduce.oracles.failure;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import reduce.engine.Signature;

/** What clspv, clang, opt and llc can print: its signature, and whose fault it is. */
class CompilerShapesTest {
  private static Arguments shape(
      String name, String output, String words, Classification classification) {
    return Arguments.of(Named.of(name, output), words, classification);
  }

  private static Stream<Arguments> clspv() {
    return Stream.of(
        shape(
            "an intrinsic",
            "; Function Attrs: nounwind\ndeclare !a !5 <2 x i8> @llvm.odd.v2i8.p0(ptr) #0\nUnsupported llvm intrinsic\nUNREACHABLE executed at lib/Foo.cpp:88!",
            "UNREACHABLE: Unsupported llvm intrinsic (calls llvm.odd) at Foo.cpp:88",
            Classification.CRASH),
        shape(
            "a function that clspv itself declared",
            "declare i32 @_Z8spirv.op.57(i32)\nUnhandled function declaration/definition\nUNREACHABLE executed at lib/Foo.cpp:88!",
            "UNREACHABLE: Unhandled function declaration/definition (calls spirv.op) at Foo.cpp:88",
            Classification.CRASH),
        shape(
            "a function with no body",
            "declare spir_func i32 @helper(i32)\nUnhandled function declaration/definition\nUNREACHABLE executed at lib/Foo.cpp:88!",
            "UNREACHABLE: Unhandled function declaration/definition (undefined function) at Foo.cpp:88",
            Classification.UNSUITABLE_CRASH),
        shape(
            "a built-in function with no body",
            "declare spir_func float @_Z3erff(float)\nUnhandled function declaration/definition\nUNREACHABLE executed at lib/Foo.cpp:88!",
            "UNREACHABLE: Unhandled function declaration/definition (undefined erf) at Foo.cpp:88",
            Classification.UNSUITABLE_CRASH),
        shape(
            "a function with no body to inline",
            "Unexpected failure when inlining function.\nUNREACHABLE executed at lib/Foo.cpp:88!",
            "UNREACHABLE: Unexpected failure when inlining function. at Foo.cpp:88",
            Classification.UNSUITABLE_CRASH),
        shape(
            "a message glued to a string",
            "[2 x i8] c\"k\\0A\"Implement this Constant\nUNREACHABLE executed at lib/Foo.cpp:88!",
            "UNREACHABLE: [N x i8] Implement this Constant at Foo.cpp:88",
            Classification.CRASH),
        shape(
            "an instruction after a label",
            "Instruction not handled:   %7 = freeze i32 %a\nMissing support for instruction\nUNREACHABLE executed at lib/Foo.cpp:88!",
            "UNREACHABLE: Missing support for instruction (on freeze) at Foo.cpp:88",
            Classification.CRASH),
        shape(
            "a message glued to a name",
            "ptr @TableUnsupported Constant???\nUNREACHABLE executed at lib/Foo.cpp:88!",
            "UNREACHABLE: Unsupported Constant??? at Foo.cpp:88",
            Classification.CRASH),
        shape(
            "a version that would help",
            "Using OpPtrDiff to implement memmove requires SPIR-V version 1.4 or later\nUNREACHABLE executed at lib/Foo.cpp:88!",
            "UNREACHABLE: Using OpPtrDiff to implement memmove requires SPIR-V version N.N or later at Foo.cpp:88",
            Classification.LIMIT_CRASH),
        shape(
            "too many constants",
            "Max __constant capacity exceeded\nUNREACHABLE executed at lib/Foo.cpp:88!",
            "UNREACHABLE: Max __constant capacity exceeded at Foo.cpp:88",
            Classification.UNSUITABLE_CRASH),
        shape(
            "flags that conflict",
            "error: -a and -b are incompatible",
            "error: -a and -b are incompatible (exit status 1)",
            Classification.UNSUITABLE));
  }

  private static Stream<Arguments> clspvsFrontEnd() {
    return Stream.of(
        shape(
            "a block, which clspv leaves out",
            "IsSupportedType lacks support for QualType: int (__generic ^const __private)(__private int)\nType not covered by IsSupportedType.\nUNREACHABLE executed at lib/Foo.cpp:88!",
            "UNREACHABLE: Type not covered by IsSupportedType. (on block) at Foo.cpp:88",
            Classification.UNSUITABLE_CRASH),
        shape(
            "a pipe, which clspv leaves out",
            "IsSupportedType lacks support for QualType: read_only pipe int\nType not covered by IsSupportedType.\nUNREACHABLE executed at lib/Foo.cpp:88!",
            "UNREACHABLE: Type not covered by IsSupportedType. (on pipe) at Foo.cpp:88",
            Classification.UNSUITABLE_CRASH),
        shape(
            "another type of the source",
            "IsSupportedType lacks support for QualType: __private _BitInt(9)\nType not covered by IsSupportedType.\nUNREACHABLE executed at lib/Foo.cpp:88!",
            "UNREACHABLE: Type not covered by IsSupportedType. (on _BitInt) at Foo.cpp:88",
            Classification.CRASH));
  }

  private static Stream<Arguments> crashes() {
    return Stream.of(
        shape(
            "a complaint in lower case",
            "immarg operand has non-immediate parameter\ni1 %v\nLLVM ERROR: Broken module found, compilation aborted!",
            "broken module: immarg operand has non-immediate parameter",
            Classification.CRASH),
        shape(
            "a complaint below a warning and a dump",
            "k.cl:1:1: warning: odd\nkernel void k(int a) {\n^\n*** IR Dump After Foo ***\ndefine void @k() {\nnext:    ; preds = %0\n}\nPHI nodes not grouped at top of basic block!\nLLVM ERROR: Broken module found, compilation aborted!",
            "broken module: PHI nodes not grouped at top of basic block!",
            Classification.CRASH),
        shape(
            "bad machine code",
            "# After Some Pass\nbb.1:\n*** Bad machine code: Using an undefined physical register ***\n- function: k\nLLVM ERROR: Found 2 machine code errors.\n1.\tRunning pass 'Verify generated machine code' on function '@k'",
            "bad machine code: Using an undefined physical register in Some Pass",
            Classification.CRASH),
        shape(
            "an extension for a built-in function",
            "LLVM ERROR: odd_shuffle(int, int): the builtin requires the following SPIR-V extension: SPV_X_y",
            "fatal error: the builtin requires the following SPIR-V extension: SPV_X_y",
            Classification.LIMIT_CRASH),
        shape(
            "an extension, as a diagnostic",
            "error: <unknown>:0:0: in function k void (): It requires the following SPIR-V extension: SPV_X_y",
            "unsupported: It requires the following SPIR-V extension: SPV_X_y",
            Classification.LIMIT),
        shape(
            "a full disk",
            "LLVM ERROR: IO failure on output stream: No space left on device",
            "fatal error: IO failure on output stream: No space left on device",
            Classification.UNSUITABLE_CRASH),
        shape(
            "a tool that cannot start",
            "LLVM ERROR: inconsistency in registered CommandLine options",
            "fatal error: inconsistency in registered CommandLine options",
            Classification.UNSUITABLE_CRASH));
  }

  private static Stream<Arguments> faultsOfTheInput() {
    return Stream.of(
        shape(
            "broken input to llc",
            "Bad operand\nllc: error: 'a.ll': input module cannot be verified",
            "input rejected: input module cannot be verified: Bad operand",
            Classification.REJECTED),
        shape(
            "broken input to opt",
            "Bad operand\nopt: a.ll: error: input module is broken!",
            "input rejected: input module is broken: Bad operand",
            Classification.REJECTED),
        shape(
            "text that does not parse",
            "llc: error: llc: a.ll:3:1: error: expected type",
            "input rejected: expected type",
            Classification.REJECTED),
        shape(
            "text from a pipe",
            "opt: <stdin>:3:1: error: expected type",
            "input rejected: expected type",
            Classification.REJECTED),
        shape(
            "source from a pipe",
            "<stdin>:3:1: error: expected expression",
            "error: expected expression (exit status 1)",
            Classification.UNSUITABLE),
        shape(
            "bitcode that is cut short",
            "opt: a.bc: error: can't skip to bit 640 from 320",
            "input rejected: can't skip to bit N from N",
            Classification.REJECTED),
        shape(
            "a missing file",
            "opt: a.bc: error: Could not open input file: No such file",
            "error: Could not open input file: No such file (exit status 1)",
            Classification.UNSUITABLE),
        shape(
            "a missing program",
            "sh: 1: oddcc: not found",
            "error: sh: N: oddcc: not found (exit status 1)",
            Classification.UNSUITABLE));
  }

  static Stream<Arguments> all() {
    return Stream.of(clspv(), clspvsFrontEnd(), crashes(), faultsOfTheInput())
        .flatMap(shapes -> shapes);
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("all")
  void holdsTheReason(String output, String words, Classification classification) {
    Signature signature = Failures.signature(output);

    assertThat(Failures.words(signature)).isEqualTo(words);
    classification.assertIsThatOf(signature);
  }
}
