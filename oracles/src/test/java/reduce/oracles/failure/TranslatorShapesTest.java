package reduce.oracles.failure;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import reduce.engine.Signature;

/** What llvm-spirv can print, in both directions: its signature, and whose fault it is. */
class TranslatorShapesTest {
  private static Arguments shape(
      String name, String output, String words, Classification classification) {
    return Arguments.of(Named.of(name, output), words, classification);
  }

  private static Stream<Arguments> reasons() {
    return Stream.of(
        shape(
            "a reason below the class",
            "InvalidInstruction: Can't translate llvm instruction:\n Atomic nand is not supported in SPIR-V!\n  %r = atomicrmw nand ptr addrspace(1) @g, i32 1 seq_cst",
            "InvalidInstruction: Can't translate llvm instruction: Atomic nand is not supported in SPIR-V!",
            Classification.BUG),
        shape(
            "a reason below an opcode's name",
            "InvalidInstruction: Can't translate llvm instruction:\n MaskedGatherINTEL\nMask must be a vector type",
            "InvalidInstruction: Can't translate llvm instruction: Mask must be a vector type",
            Classification.BUG),
        shape(
            "a reason below a mangled name",
            "InvalidInstruction: Can't translate llvm instruction:\n _Z9fixedSqrti\nIt can't be done without enabled SPV_X_y extension!",
            "InvalidInstruction: Can't translate llvm instruction: It can't be done without enabled SPV_X_y extension!",
            Classification.LIMIT),
        shape(
            "a reason below the instruction",
            "InvalidFunctionCall: Unexpected llvm intrinsic:\n   %s = call ptr @llvm.stacksave()\nTranslation of llvm.stacksave intrinsic requires SPV_X_y extension",
            "InvalidFunctionCall: Unexpected llvm intrinsic: (call llvm.stacksave) Translation of llvm.stacksave intrinsic requires SPV_X_y extension",
            Classification.LIMIT),
        shape(
            "an intrinsic that needs an extension",
            "InvalidFunctionCall: Unexpected llvm intrinsic:\n Translation of llvm.bitreverse intrinsic requires SPV_X_y extension.\n  %r = call i8 @llvm.bitreverse.i8(i8 %a)",
            "InvalidFunctionCall: Unexpected llvm intrinsic: Translation of llvm.bitreverse intrinsic requires SPV_X_y extension.",
            Classification.LIMIT),
        shape(
            "an instruction and no reason",
            "InvalidInstruction: Can't translate llvm instruction:\n   %3 = freeze i32 %2 [Src: lib/Foo.cpp:88 false ]\nAborted by a wrapper script",
            "InvalidInstruction: Can't translate llvm instruction: (freeze) at Foo.cpp:88",
            Classification.BUG),
        shape(
            "an opcode that is not implemented",
            "UnimplementedOpCode: Unimplemented opcode 401",
            "UnimplementedOpCode: Unimplemented opcode 401",
            Classification.BUG),
        shape(
            "an instruction too long to encode",
            "InvalidWordCount:  Can't encode instruction with word count greater than 65535:\nId: 9, OpCode: TypeStruct, Name: \"s\"",
            "InvalidWordCount: Can't encode instruction with word count greater than N: Id: N, OpCode: TypeStruct, Name: '_'",
            Classification.BUG),
        shape(
            "a broken module from the reader",
            "Fails to verify module: Invalid operand types for ICmp instruction\n  %c = icmp eq i1 %a, i8 %b",
            "broken module: Invalid operand types for ICmp instruction",
            Classification.CRASH));
  }

  private static Stream<Arguments> limits() {
    return Stream.of(
        shape(
            "an extension with a note",
            "RequiresExtension: Feature requires the following SPIR-V extension:\n SPV_X_y\nNOTE: it holds an odd type",
            "RequiresExtension: Feature requires the following SPIR-V extension: SPV_X_y",
            Classification.LIMIT),
        shape(
            "a deprecated extension",
            "DeprecatedExtension: Feature requires the following deprecated SPIR-V extension:\n SPV_X_y",
            "DeprecatedExtension: Feature requires the following deprecated SPIR-V extension: SPV_X_y",
            Classification.LIMIT),
        shape(
            "a function pointer",
            "FunctionPointers: Can't translate function pointer:\n \n  %r = call i32 %f()",
            "FunctionPointers: Can't translate function pointer: (call)",
            Classification.LIMIT),
        shape(
            "SPIR-V 1.1",
            "Requires1_1: Feature requires SPIR-V 1.1 or greater: Some Mode",
            "Requires1_1: Feature requires SPIR-V N.N or greater: Some Mode",
            Classification.LIMIT),
        shape(
            "a later version",
            "RequiresVersion: Cannot fulfill SPIR-V version restriction:\n SPIR-V version was restricted to at most 1.0 (65536)",
            "RequiresVersion: Cannot fulfill SPIR-V version restriction: SPIR-V version was restricted to at most N.N (N)",
            Classification.LIMIT),
        shape(
            "an extension that is turned off",
            "InvalidModule: Invalid SPIR-V module: input SPIR-V module uses extension 'SPV_X_y' which were disabled by --spirv-ext option",
            "InvalidModule: Invalid SPIR-V module: input SPIR-V module uses extension 'SPV_X_y' which were disabled by --spirv-ext option",
            Classification.NEEDS_A_FLAG));
  }

  private static Stream<Arguments> faultsOfTheInput() {
    return Stream.of(
        shape(
            "an unknown extension",
            "InvalidModule: Invalid SPIR-V module: input SPIR-V module uses unknown extension 'SPV_X_y'",
            "InvalidModule: Invalid SPIR-V module: input SPIR-V module uses unknown extension 'SPV_X_y'",
            Classification.UNSUITABLE),
        shape(
            "a version too new",
            "InvalidModule: Invalid SPIR-V module: unsupported SPIR-V version number 'unknown (67328)'",
            "InvalidModule: Invalid SPIR-V module: unsupported SPIR-V version number '_'",
            Classification.UNSUITABLE),
        shape(
            "an opcode too new",
            "InvalidInstruction: Can't translate llvm instruction:\n input SPIR-V module has an invalid or unknown opcode 6400",
            "InvalidInstruction: Can't translate llvm instruction: input SPIR-V module has an invalid or unknown opcode 6400",
            Classification.UNSUITABLE),
        shape(
            "a Vulkan module",
            "InvalidBuiltinSetName: Expects OpenCL.std. Actual is GLSL.std",
            "InvalidBuiltinSetName: Expects OpenCL.std. Actual is GLSL.std",
            Classification.UNSUITABLE),
        shape(
            "an unknown sub-architecture",
            "InvalidSubArch: Expecting v1.0-v1.6. spirv64v9",
            "InvalidSubArch: Expecting v1.N-v1.N. spirv64v9",
            Classification.UNSUITABLE),
        shape(
            "bad metadata",
            "InvalidLlvmModule: Invalid LLVM module: Decoration takes no arguments.",
            "InvalidLlvmModule: Invalid LLVM module: Decoration takes no arguments.",
            Classification.UNSUITABLE),
        shape(
            "a variadic function",
            "UnsupportedVarArgFunction: Variadic functions other than 'printf' are not supported in SPIR-V.",
            "UnsupportedVarArgFunction: Variadic functions other than '_' are not supported in SPIR-V.",
            Classification.UNSUITABLE),
        shape(
            "no SPIR-V",
            "InvalidModule: Invalid SPIR-V module: invalid magic number",
            "input rejected: InvalidModule: Invalid SPIR-V module: invalid magic number",
            Classification.REJECTED),
        shape(
            "a short instruction",
            "InvalidWordCount:  WordCount exceeds remaining input stream size",
            "input rejected: InvalidWordCount: WordCount exceeds remaining input stream size",
            Classification.REJECTED),
        shape(
            "no memory model",
            "UnspecifiedMemoryModel: Unspecified Memory Model.",
            "input rejected: UnspecifiedMemoryModel: Unspecified Memory Model.",
            Classification.REJECTED),
        shape(
            "two OpenCL versions",
            "LLVM ERROR: OCL version mismatch",
            "fatal error: OCL version mismatch",
            Classification.UNSUITABLE_CRASH));
  }

  static Stream<Arguments> all() {
    return Stream.of(reasons(), limits(), faultsOfTheInput()).flatMap(shapes -> shapes);
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("all")
  void holdsTheReason(String output, String words, Classification classification) {
    Signature signature = Failures.signature(output);

    assertThat(Failures.words(signature)).isEqualTo(words);
    classification.assertIsThatOf(signature);
  }
}
