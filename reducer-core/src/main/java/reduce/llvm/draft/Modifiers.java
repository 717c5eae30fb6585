package reduce.llvm.draft;

import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import reduce.llvm.ir.Modifier;
import reduce.llvm.ir.Term;
import reduce.llvm.ir.Word;

/** What LLVM demands of modifiers. */
public final class Modifiers {
  /** Those that change a type or a grammar, or that a pass of their own looks after. */
  private static final Set<String> FIXED =
      Set.of(
          Modifier.ADDRESS_SPACE,
          Modifier.DEBUG_LOCATION,
          Modifier.STAND_IN.kind(),
          "external",
          "extern_weak",
          "appending",
          "elementtype",
          "immarg",
          "personality");

  private static final Set<String> FOR_DEFINITIONS =
      Set.of(
          "private",
          "internal",
          "available_externally",
          "linkonce",
          "linkonce_odr",
          "weak",
          "weak_odr",
          "common",
          "comdat",
          "personality",
          "prefix",
          "prologue");

  private static final Pattern CONVENTION = Pattern.compile("spir_func|\\w*cc");
  private static final Pattern PASSING =
      Pattern.compile("sret|byval|byref|inalloca|inreg|preallocated|swift\\w+");

  private Modifiers() {}

  /** Whether this is a calling convention, which a call must share with its callee. */
  public static boolean isConvention(String kind) {
    return CONVENTION.matcher(kind).matches();
  }

  static boolean affectsPassing(String kind) {
    return isConvention(kind) || PASSING.matcher(kind).matches();
  }

  /** Whether any module stays valid without the modifiers of this kind. */
  public static boolean isOptional(String kind) {
    return !FIXED.contains(kind);
  }

  /** Whether a function that has a modifier of this kind must have a body. */
  public static boolean needsBody(String kind) {
    return FOR_DEFINITIONS.contains(kind) || kind.startsWith("!");
  }

  /** A rule that drops the modifiers of some kinds, and those that depend on them. */
  public static UnaryOperator<Term> dropping(Set<String> kinds) {
    return term ->
        term instanceof Modifier modifier
                && (kinds.contains(modifier.kind())
                    || (modifier.kind().equals("optnone") && kinds.contains("noinline")))
            ? Word.NOTHING
            : term;
  }
}
