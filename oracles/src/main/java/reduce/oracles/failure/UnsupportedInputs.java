package reduce.oracles.failure;

import java.util.Set;
import java.util.regex.Pattern;
import reduce.engine.Signature;

/** The failures by which a tool says that it was not made for an input, or not set up for it. */
final class UnsupportedInputs {
  /** The translator's classes for another target's module, and for what SPIR-V rules out. */
  private static final Set<String> UNSUITABLE_KINDS =
      Set.of(
          "InvalidTargetTriple",
          "InvalidSubArch",
          "TripleMaxVersionIncompatible",
          "InvalidAddressingModel",
          "InvalidBuiltinSetName",
          "InvalidVersionNumber",
          "InvalidLlvmModule",
          "UnsupportedVarArgFunction");

  private static final Pattern UNSUITABLE_INPUT =
      Pattern.compile(
          "^No OpEntryPoint instruction was found|entry point (?:lacks|is not supported by this)"
              + "|^Missing (?:metadata for|Root Element Metadata|extension attribute)"
              + "|^blocksareclusters requires"
              + "|\\(undefined [^)]+\\)$"
              + "|^Unexpected failure when inlining function" // It has no body.
              + "|IsSupportedType\\. \\(on (?:block|pipe)\\)" // clspv leaves both features out.
              + "|Multiple OCL version metadata|OCL version mismatch|opencl cxx version is not compatible"
              + "|SPIR-V does not support variadic functions"
              + "|^(?:Pointer comparisons not supported|Max __constant capacity exceeded)"
              + "|^(?:sub_group_broadcast requires constant|SubGroups extension requires)");

  private static final Pattern WRONG_SET_UP =
      Pattern.compile(
          "inconsistency in registered CommandLine options|IO failure on output stream"
              + "|^Unknown SPIR-V extension|^--use-native-builtins:|code requested on a subtarget"
              + "|^Invalid SPIR-V binary version|conflicts with maximum allowed version"
              + "|disabled by --spirv-ext|^Unsupported \\.version|higher than default SM version");

  private static final Pattern UNKNOWN_NAME =
      Pattern.compile(
          "^Invalid SPIR-V header|^Invalid extended instruction import|^Unknown \\S+ import version"
              + "|unsupported SPIR-V version number|uses unknown extension"
              + "|operand: N has invalid mask component");

  /** Only numbers in the ranges that Khronos hands out can be new; the others are garbage. */
  private static final Pattern UNKNOWN_NUMBER =
      Pattern.compile(
          "(?:^Invalid [\\w -]+ operand:|^Invalid opcode:|or unknown opcode) [4-9]\\d{3}\\b"
              + "|^Invalid (?:capability operand|source language operand|extended instruction number): \\d{1,3}\\b");

  private static final Set<String> OPT_IN_KINDS =
      Set.of(
          "RequiresExtension",
          "RequiresVersion",
          "Requires1_1",
          "DeprecatedExtension",
          "FunctionPointers");

  private static final Pattern OPT_IN =
      Pattern.compile(
          "requires? the following SPIR-V extension|(?:requires(?: the)?|without enabled|only when) SPV_"
              + "|SPV_\\w+ is required|SPIR-V without extensions does not|disabled by --spirv-ext"
              + "|conflicts with maximum allowed version|Unable to meet SPIR-V requirements"
              // A target's own intrinsic may need a newer processor than the default one.
              + "|^Cannot select: llvm\\.(?:x86|aarch64|arm|riscv|ppc|wasm|nvvm|amdgcn)\\.");

  /** clspv stops with these where {@code -spv-version} or {@code -int8} would help. */
  private static final Pattern CLSPV_OPT_IN =
      Pattern.compile(
          "requires (?:SPIR-?V |Int8 |constant lane)|^Pointer comparisons not supported");

  private static final Pattern ODD_WIDTH =
      Pattern.compile(
          "^Invalid bit width in input|^OpTypeInt type with a width other than|^Invalid number of bits \\S+ used for OpTypeInt");

  /** The optimiser makes odd widths inside functions, and in the overloads of intrinsics. */
  private static final Pattern DECLARES_ODD_WIDTH =
      Pattern.compile(
          "(?m)^(?:define |declare (?!.*@llvm\\.)|@|%\\S+ = type ).*?[ (<]i(?!(?:1|8|16|32|64)\\b)\\d+\\b"
              + "|\\b_(?:Bit|Ext)Int *\\(");

  private UnsupportedInputs() {}

  /** Whether the input is well formed, but not for this tool, its version or its flags. */
  static boolean isShownBy(Signature signature) {
    return UNSUITABLE_KINDS.contains(signature.kind())
        || says(signature, UNSUITABLE_INPUT)
        || says(signature, WRONG_SET_UP)
        || says(signature, UNKNOWN_NAME)
        || says(signature, UNKNOWN_NUMBER);
  }

  /** An odd width of integer is the user's affair only if the code has it before optimisation. */
  static boolean asksForOptIn(Signature signature, String code) {
    if (says(signature, ODD_WIDTH)) {
      return DECLARES_ODD_WIDTH.matcher(code).find();
    }
    return switch (signature.kind()) {
      case FailureKinds.UNREACHABLE -> says(signature, CLSPV_OPT_IN);
      // Any other capability or extension that a module lacks is its producer's oversight.
      case FailureKinds.INVALID_SPIRV ->
          signature.detail().contains("TypeVector requires the Vector16");
      default -> OPT_IN_KINDS.contains(signature.kind()) || says(signature, OPT_IN);
    };
  }

  private static boolean says(Signature signature, Pattern words) {
    return words.matcher(signature.detail()).find();
  }
}
