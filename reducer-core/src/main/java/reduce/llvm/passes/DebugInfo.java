package reduce.llvm.passes;

import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import reduce.llvm.draft.Modifiers;
import reduce.llvm.ir.BracketedList;
import reduce.llvm.ir.Entity;
import reduce.llvm.ir.Field;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Modifier;
import reduce.llvm.ir.Scope;
import reduce.llvm.ir.Symbol;
import reduce.llvm.ir.Term;
import reduce.llvm.ir.Word;

/** What LLVM demands of a module that has debug info. Without it, llvm-as silently drops all. */
final class DebugInfo {
  static final Symbol UNITS = new Symbol("!llvm.dbg.cu");
  static final Symbol FLAGS = new Symbol("!llvm.module.flags");

  /** Drops the attachments that lead into debug info. */
  static final UnaryOperator<Term> DETACH =
      Modifiers.dropping(Set.of(Modifier.DEBUG_LOCATION, "!DIAssignID", "!heapallocsite"));

  /** The fields that the parser or the verifier of some version of LLVM requires. */
  private static final Map<String, Set<String>> REQUIRED =
      Map.ofEntries(
          fields("DICompileUnit", "language sourceLanguageName file emissionKind"),
          fields("DIFile", "filename directory checksum checksumkind"),
          fields("DIDerivedType", "tag baseType"),
          fields("DICompositeType", "tag"),
          fields("DISubprogram", "unit spFlags isDefinition"),
          fields("DISubroutineType", "types"),
          fields("DILocation", "scope inlinedAt"),
          fields("DILexicalBlock", "scope"),
          fields("DILexicalBlockFile", "scope discriminator"),
          fields("DILocalVariable", "scope"),
          fields("DIGlobalVariable", "name type"),
          fields("DIGlobalVariableExpression", "var expr"),
          fields("DISubrange", "count"),
          fields("DIEnumerator", "name value isUnsigned"),
          fields("DITemplateTypeParameter", "type"),
          fields("DITemplateValueParameter", "value"),
          fields("DINamespace", "scope"),
          fields("DIModule", "scope name"),
          fields("DIImportedEntity", "tag scope"),
          fields("DILabel", "scope name file line"),
          fields("DIMacro", "type name"),
          fields("DIMacroFile", "file"));

  private DebugInfo() {}

  static boolean isIn(Scope module) {
    return module.entries().containsKey(UNITS);
  }

  /** Whether a list of named metadata has to stay for the sake of debug info. */
  static boolean needs(Scope module, Symbol list) {
    return isIn(module) && (list.equals(UNITS) || list.equals(FLAGS));
  }

  /** A function or variable with no debug attachments, records or intrinsics. */
  static Entity strip(Entity entity) {
    Entity bare = entity.rewrite(DETACH);
    return bare instanceof Function function
        ? function.mapInstructions(i -> i.operation().isDebugInfo() ? null : i)
        : bare;
  }

  static boolean isVersionFlag(BracketedList node) {
    return node.items().contains(new Word("!\"Debug Info Version\""));
  }

  static boolean isType(BracketedList node) {
    return node.kind().endsWith("Type");
  }

  /** Whether a node stays valid without one of its fields. */
  static boolean isOptional(BracketedList node, String field) {
    boolean isArray = hasValue(node, "tag", "DW_TAG_array_type");
    return !REQUIRED.getOrDefault(node.kind(), Set.of()).contains(field)
        && !(field.equals("baseType") && isArray)
        && !(field.equals("elements") && isVector(node))
        && !(field.equals("file") && node.field("line").isPresent())
        && !(field.equals("line")
            && node.kind().startsWith("DILexicalBlock")
            && node.field("column").isPresent());
  }

  /**
   * Whether null in a required field says the same more plainly: an empty list, or a pointer to
   * void. A typedef or member of nothing would be another kind of type.
   */
  static boolean mayBeNull(Scope module, BracketedList node, Field field) {
    return module
        .node(field.value())
        .filter(
            target ->
                target.isTuple()
                    ? target.items().isEmpty()
                    : hasValue(node, "tag", "DW_TAG_pointer_type"))
        .isPresent();
  }

  static boolean isDeclaration(BracketedList node) {
    return node.kind().equals("DISubprogram") && node.field("unit").isEmpty();
  }

  static boolean isVector(BracketedList node) {
    return hasValue(node, "flags", "DIFlagVector");
  }

  private static boolean hasValue(BracketedList node, String field, String word) {
    return node.field(field).filter(value -> value.text().contains(word)).isPresent();
  }

  private static Map.Entry<String, Set<String>> fields(String kind, String names) {
    return Map.entry(kind, Set.of(names.split(" ")));
  }
}
