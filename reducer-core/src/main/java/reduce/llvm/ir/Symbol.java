package reduce.llvm.ir;

import java.util.regex.Pattern;

/**
 * The name of an entity, with its sigil: {@code @f}, {@code %T}, {@code !4}, {@code #0} or {@code
 * $c}. A directive's name is its keywords, such as {@code target triple}.
 */
public record Symbol(String text) implements Term {
  /**
   * A name that is mangled as static, local or a class's own data is the user's. So is one with a
   * namespace, {@code _ZN}, unless that is SPIR-V's.
   */
  private static final Pattern BUILTIN =
      Pattern.compile("@(?:(?:llvm|clspv|spirv|dx\\.op)\\.|__|_Z(?![LNTZ])|_Z[LN].*spirv|printf$)");

  private static final Pattern KNOWN_TYPE =
      Pattern.compile(
          "%\"?(?:(?:opencl|spirv|dx)\\.|(?:(?:class|struct|union)\\.)?"
              + "(?:(?:sycl|cl|hlsl|std)::|__|ndrange_t|intel_|(?:half|bfloat16)\\b))");

  // The derived methods are several times slower before the optimising compiler, which a short run
  // never reaches.
  @Override
  public boolean equals(Object other) {
    return other instanceof Symbol symbol && text.equals(symbol.text);
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }

  public boolean isGlobal() {
    return text.charAt(0) == '@';
  }

  public boolean isType() {
    return text.charAt(0) == '%';
  }

  public boolean isMetadata() {
    return text.charAt(0) == '!';
  }

  public boolean isAttributeGroup() {
    return text.charAt(0) == '#';
  }

  public boolean isComdat() {
    return text.charAt(0) == '$';
  }

  public boolean isDirective() {
    return Character.isLetter(text.charAt(0));
  }

  public boolean isNumbered() {
    return Character.isDigit(text.charAt(1));
  }

  /** Whether this is a global to which LLVM itself gives a meaning. */
  public boolean isReserved() {
    return text.startsWith("@llvm.");
  }

  /** Whether a declaration of this name is one that compilers know. */
  public boolean looksBuiltin() {
    return BUILTIN.matcher(text).lookingAt();
  }

  /** Whether this is a type that compilers know by its name, such as SYCL's {@code half}. */
  public boolean isKnownType() {
    return KNOWN_TYPE.matcher(text).lookingAt();
  }
}
