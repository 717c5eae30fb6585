package reduce.oracles.failure;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import reduce.engine.Signature;

/** What spirv-val, spirv-opt and spirv-as can print: its signature, and whose fault it is. */
class ValidatorShapesTest {
  private static Arguments shape(
      String name, String output, String words, Classification classification) {
    return Arguments.of(Named.of(name, output), words, classification);
  }

  private static Stream<Arguments> rules() {
    return Stream.of(
        shape(
            "a rule that a family shares",
            "error: line 7: AtomicOr: 64-bit atomics require the Int64Atomics capability\n  %9 = OpAtomicOr %ulong %1",
            "invalid SPIR-V: N-bit atomics require the Int64Atomics capability",
            Classification.BUG),
        shape(
            "a use that comes before its value, in any instruction of a body",
            "error: line 7: ID '9[%9]' has not been defined\n  %10 = OpFDiv %float %9 %9",
            "invalid SPIR-V: ID '_' has not been defined (in a body)",
            Classification.BUG),
        shape(
            "the same with a VUID",
            "error: line 7: [VUID-X-None-04636] ControlBarrier: odd scope\n  OpControlBarrier %1 %2 %3",
            "invalid SPIR-V: [VUID-X-None-04636] odd scope",
            Classification.BUG),
        shape(
            "an opcode's capability",
            "error: line 7: Opcode GroupNonUniformIAdd requires one of these capabilities: GroupNonUniformArithmetic \n  %9 = OpGroupNonUniformIAdd %uint",
            "invalid SPIR-V: Opcode requires one of these capabilities: GroupNonUniformArithmetic",
            Classification.BUG),
        shape(
            "an operand's capability",
            "error: line 7: Operand 5 of ImageRead requires one of these capabilities: MinLod \n  %9 = OpImageRead %uint",
            "invalid SPIR-V: Operand requires one of these capabilities: MinLod",
            Classification.BUG),
        shape(
            "an opcode that no shader may have",
            "error: line 7: Opcode SizeOf requires one of these capabilities: Addresses \n  %9 = OpSizeOf %uint %1",
            "invalid SPIR-V: Opcode SizeOf requires one of these capabilities: Addresses (OpSizeOf)",
            Classification.BUG),
        shape(
            "an opcode's extension",
            "error: line 7: SDot requires one of the following extensions: SPV_X_y\n  %9 = OpSDot %uint",
            "invalid SPIR-V: Opcode requires one of the following extensions: SPV_X_y",
            Classification.BUG),
        shape(
            "a decoration's target",
            "error: line 7: ID '9[%9]' decorated with NoUnsignedWrap multiple times is not allowed.\n  %9 = OpIMul %uint",
            "invalid SPIR-V: ID '_' decorated with NoUnsignedWrap multiple times is not allowed.",
            Classification.BUG),
        shape(
            "a linkage name",
            "error: line 7: The LinkageAttributes Decoration (Linkage name: sum) is odd",
            "invalid SPIR-V: The LinkageAttributes Decoration (Linkage name: _) is odd",
            Classification.BUG),
        shape(
            "a width that is the reason",
            "error: line 7: Allocating a variable containing a 8-bit element in Uniform storage class",
            "invalid SPIR-V: Allocating a variable containing a 8-bit element in Uniform storage class",
            Classification.BUG),
        shape(
            "an image parameter that is the reason",
            "error: line 7: Expected Image 'MS' parameter to be 0",
            "invalid SPIR-V: Expected Image 'MS' parameter to be 0",
            Classification.BUG),
        shape(
            "a file's name",
            "error: out/a.spv:7: No good",
            "invalid SPIR-V: No good",
            Classification.BUG),
        shape(
            "a long vector",
            "error: line 7: Having 8 components for TypeVector requires the Vector16 capability",
            "invalid SPIR-V: Having N components for TypeVector requires the Vector16 capability",
            Classification.LIMIT));
  }

  private static Stream<Arguments> unknownNumbers() {
    return Stream.of(
        shape(
            "a garbage enumerant",
            "error: line 7: Invalid storage class operand: 4294967295",
            "invalid SPIR-V: Invalid storage class operand: 4294967295",
            Classification.BUG),
        shape(
            "a garbage opcode",
            "error: line 7: Invalid opcode: 65535",
            "invalid SPIR-V: Invalid opcode: 65535",
            Classification.BUG),
        shape(
            "a garbage mask",
            "error: line 7: Invalid loop control operand: 4294967295 has invalid mask component 512",
            "invalid SPIR-V: Invalid loop control operand: 4294967295 has invalid mask component 512",
            Classification.BUG),
        shape(
            "a capability too new",
            "error: line 7: Invalid capability operand: 6400",
            "invalid SPIR-V: Invalid capability operand: 6400",
            Classification.UNSUITABLE),
        shape(
            "an opcode too new",
            "error: line 7: Invalid opcode: 6401",
            "invalid SPIR-V: Invalid opcode: 6401",
            Classification.UNSUITABLE),
        shape(
            "a language too new",
            "error: line 7: Invalid source language operand: 12, if you are creating one",
            "invalid SPIR-V: Invalid source language operand: 12, if you are creating one",
            Classification.UNSUITABLE),
        shape(
            "an instruction set too new",
            "error: line 7: Invalid extended instruction import 'Some.Set'",
            "invalid SPIR-V: Invalid extended instruction import 'Some.Set'",
            Classification.UNSUITABLE),
        shape(
            "an extended instruction too new",
            "error: line 7: Invalid extended instruction number: 205",
            "invalid SPIR-V: Invalid extended instruction number: 205",
            Classification.UNSUITABLE),
        shape(
            "a mask bit too new",
            "error: line 7: Invalid memory access operand: 65538 has invalid mask component 65536",
            "invalid SPIR-V: Invalid memory access operand: N has invalid mask component 65536",
            Classification.UNSUITABLE),
        shape(
            "reflection too new",
            "error: line 7: Unknown NonSemantic.ClspvReflection import version",
            "invalid SPIR-V: Unknown NonSemantic.ClspvReflection import version",
            Classification.UNSUITABLE));
  }

  private static Stream<Arguments> faultsOfTheInput() {
    return Stream.of(
        shape(
            "another environment",
            "error: line 7: Invalid SPIR-V binary version 1.4 for target environment SPIR-V 1.0.",
            "invalid SPIR-V: Invalid SPIR-V binary version N.N for target environment SPIR-V N.N.",
            Classification.UNSUITABLE),
        shape(
            "no entry point",
            "error: line 7: No OpEntryPoint instruction was found.",
            "invalid SPIR-V: No OpEntryPoint instruction was found.",
            Classification.UNSUITABLE),
        shape(
            "half a header",
            "error: line 7: Module has incomplete header: only 2 words instead of 5",
            "input rejected: Module has incomplete header",
            Classification.REJECTED),
        shape(
            "assembly that does not parse",
            "error: 3: 12: Invalid Opcode name 'OpOdd'",
            "input rejected: Invalid Opcode name '_'",
            Classification.REJECTED),
        shape(
            "a flag of spirv-opt",
            "error: line 0: Unknown flag '--odd'.",
            "error: line N: Unknown flag '_'. (exit status 1)",
            Classification.UNSUITABLE));
  }

  static Stream<Arguments> all() {
    return Stream.of(rules(), unknownNumbers(), faultsOfTheInput()).flatMap(shapes -> shapes);
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("all")
  void holdsTheReason(String output, String words, Classification classification) {
    Signature signature = Failures.signature(output);

    assertThat(Failures.words(signature)).isEqualTo(words);
    classification.assertIsThatOf(signature);
  }
}
