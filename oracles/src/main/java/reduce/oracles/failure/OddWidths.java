package reduce.oracles.failure;

import java.util.regex.Pattern;
import reduce.engine.Signature;

/**
 * Integers of a width that SPIR-V has only by an extension. Whoever wrote one must turn that on,
 * but one that the optimiser made of ordinary code is the compiler's to deal with.
 */
public final class OddWidths {
  private static final Pattern COMPLAINT =
      Pattern.compile(
          "^Invalid bit width in input|^OpTypeInt type with a width other than|^Invalid number of bits \\S+ used for OpTypeInt");

  /** The optimiser makes them inside functions, and in the overloads of intrinsics. */
  private static final Pattern DECLARED =
      Pattern.compile(
          "(?m)^(?:define |declare (?!.*@llvm\\.)|@|%\\S+ = type ).*?[ (<]i(?!(?:1|8|16|32|64)\\b)\\d+\\b"
              + "|\\b_(?:Bit|Ext)Int *\\(");

  private OddWidths() {}

  /** Whether a failure is a tool's complaint of one. */
  public static boolean areBlamedBy(Signature signature) {
    return COMPLAINT.matcher(signature.detail()).find();
  }

  /** Whether a source names one, or a module has one in a signature, a global or a named type. */
  public static boolean areDeclaredIn(String code) {
    return DECLARED.matcher(code).find();
  }
}
