package reduce.opencl.syntax;

import java.util.Map;
import java.util.Set;

/** A language of C's family. {@link Keywords} has OpenCL's words, and this says what differs. */
public enum Dialect {
  OPENCL("", ""),
  C("_Thread_local __thread", ""),
  CPP(Words.OF_CPP, ""),
  /** CUDA and HIP. */
  CUDA(
      Words.OF_CPP + " __global__ __device__ __host__ __shared__ __constant__ __forceinline__",
      "__launch_bounds__"),
  HLSL(
      """
      in out inout uniform groupshared precise export row_major column_major nointerpolation
      globallycoherent
      """,
      ""),
  GLSL(
      """
      in out inout uniform buffer shared precise precision highp mediump lowp flat smooth
      noperspective centroid invariant coherent readonly writeonly
      """,
      "layout");

  private static final class Words {
    static final String OF_CPP = "override final consteval constinit thread_local";

    static final Set<String> NOT_IN_C =
        Keywords.words("class constexpr explicit virtual friend mutable noexcept");

    /** The words that open a block of a shader's inputs or outputs. */
    static final Set<String> INTERFACES = Keywords.words("cbuffer tbuffer uniform buffer in out");

    static final Map<String, String> UNSIGNED =
        Map.of(
            "uchar", "unsigned char",
            "ushort", "unsigned short",
            "uint", "unsigned",
            "ulong", "unsigned long");
  }

  @SuppressWarnings("ImmutableEnumChecker") // Set.of made it.
  private final Set<String> qualifiers;

  private final String attribute;

  Dialect(String qualifiers, String attribute) {
    this.qualifiers = Keywords.words(qualifiers);
    this.attribute = attribute;
  }

  public boolean isShader() {
    return this == HLSL || this == GLSL;
  }

  public boolean isCpp() {
    return this == CPP || this == CUDA;
  }

  public boolean isQualifier(String word) {
    return adds(word) ? qualifiers.contains(word) : Keywords.isQualifier(word) && has(word);
  }

  public boolean isAttribute(String word) {
    return adds(word) ? word.equals(attribute) : Keywords.isAttribute(word);
  }

  public boolean isType(String word) {
    return Keywords.isType(word) && has(word);
  }

  public boolean isTag(String word) {
    return Keywords.isTag(word) && has(word);
  }

  public boolean isReserved(String word) {
    return adds(word) || (Keywords.isReserved(word) && has(word));
  }

  public boolean opensInterface(String word) {
    return isShader() && Words.INTERFACES.contains(word);
  }

  /** How to write a type that the passes know by OpenCL's name. */
  public String spell(String type) {
    return has(type) ? type : Words.UNSIGNED.getOrDefault(type, type);
  }

  private boolean adds(String word) {
    return !word.isEmpty() && (qualifiers.contains(word) || word.equals(attribute));
  }

  /** Whether one of OpenCL's keywords is one here too. */
  private boolean has(String keyword) {
    if (this == OPENCL
        || (isShader() && keyword.equals("uint"))
        || (this == HLSL && (keyword.equals("half") || Keywords.isVector(keyword)))) {
      return true;
    }
    return !Keywords.isOpenClOnly(keyword)
        && !(isShader() && keyword.equals("register"))
        && !(this == C && keyword.equals("bool"))
        && !((this == C || this == GLSL) && Words.NOT_IN_C.contains(keyword));
  }
}
