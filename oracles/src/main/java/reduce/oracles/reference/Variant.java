package reduce.oracles.reference;

import java.util.List;

/**
 * The ways in which the reference compiles a source. Any of them is right for an implementation.
 */
public enum Variant {
  /** Unoptimised, so that it hides no undefined behaviour, and with clang's traps. */
  PLAIN(""),
  /** With a {@code size_t} of 32 bits. */
  NARROW("-target spir"),
  /** As for a device with no doubles, where a literal such as 0.1 is a float. */
  WITHOUT_DOUBLES("-Xclang -cl-ext=-cl_khr_fp64,-__opencl_c_fp64"),
  /** With other bytes in padding, and in variables that are not initialised. */
  FILLED("-ftrivial-auto-var-init=pattern"),
  OPTIMISED("-O1"),
  OPTIMISED_WITHOUT_ALIASING_RULES("-O1 -fno-strict-aliasing");

  private static final String TRAPS =
      "signed-integer-overflow,integer-divide-by-zero,float-cast-overflow,array-bounds";

  private final String own;

  Variant(String own) {
    this.own = own;
  }

  List<String> flags() {
    String checks = "-O0 -gline-tables-only -Xclang -fsanitize=%1$s -Xclang -fsanitize-trap=%1$s ";
    return List.of((own.startsWith("-O") ? own : checks.formatted(TRAPS) + own).strip().split(" "));
  }
}
