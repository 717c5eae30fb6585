package reduce.llvm.edit;

import java.util.Set;
import java.util.function.UnaryOperator;
import reduce.llvm.model.Modifier;
import reduce.llvm.model.Term;
import reduce.llvm.model.Word;

/** What LLVM demands of modifiers. */
public final class Modifiers {
  /** Those that change a type or a grammar, or that a pass of their own looks after. */
  private static final Set<String> FIXED =
      Set.of(
          Modifier.ADDRESS_SPACE,
          Modifier.DEBUG_LOCATION,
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

  private Modifiers() {}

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
