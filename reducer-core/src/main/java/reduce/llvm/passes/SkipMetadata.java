package reduce.llvm.passes;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.llvm.edit.Change;
import reduce.llvm.model.Group;
import reduce.llvm.model.IrModule;
import reduce.llvm.model.Symbol;
import reduce.llvm.model.Term;
import reduce.llvm.model.Word;

/**
 * Uses another node in a node's place: a part of a type, a scope, a lone element, the first file.
 */
final class SkipMetadata implements IrPass {
  /** A longer list of members or parameters loses elements first. */
  private static final int MAX_PARTS = 3;

  @Override
  public Stream<Edit<Change>> edits(IrModule module) {
    Set<Term> ofFunctions = new HashSet<>();
    module.nodes().values().stream()
        .filter(node -> node.kind().equals("DISubprogram"))
        .forEach(node -> node.field("type").ifPresent(ofFunctions::add));
    TupleRules rules = new TupleRules(module);
    Edits edits = new Edits();
    Map<String, Symbol> firstOfKind = new HashMap<>();
    module
        .nodes()
        .forEach(
            (name, node) -> {
              Stream<? extends Term> substitutes =
                  switch (ofFunctions.contains(name) || isEnumeration(node)
                      ? "fixed"
                      : node.kind()) {
                    case "DIDerivedType", "DICompositeType", "DISubroutineType" ->
                        parts(module, node);
                    case "DILexicalBlock", "DILexicalBlockFile" -> node.field("scope").stream();
                    case "DIFile", "DIBasicType" ->
                        Stream.ofNullable(firstOfKind.putIfAbsent(node.kind(), name));
                    case "" ->
                        node.items().stream()
                            .filter(
                                only ->
                                    node.items().size() == 1
                                        && rules.isFree(name)
                                        && rules.isFree(only));
                    default -> Stream.empty();
                  };
              double risk = node.kind().equals("DIFile") ? 0.05 : 0.5;
              substitutes
                  .filter(other -> other instanceof Symbol && !other.equals(name))
                  .forEach(
                      other ->
                          edits.add(
                              name.text(),
                              other.text(),
                              risk,
                              draft -> draft.redirect(name, other)));
            });
    return edits.stream();
  }

  private static Stream<Term> parts(IrModule module, Group type) {
    Stream<Term> listed =
        Stream.of("types", "elements")
            .flatMap(field -> type.field(field).flatMap(module::node).stream())
            .filter(list -> list.items().size() <= MAX_PARTS)
            .flatMap(list -> list.items().stream())
            .filter(part -> module.node(part).filter(DebugInfo::isType).isPresent());
    return Stream.concat(type.field("baseType").stream(), listed);
  }

  /** The compile unit's list of enumerations takes nothing else. */
  private static boolean isEnumeration(Group node) {
    return node.field("tag").equals(Optional.of(new Word("DW_TAG_enumeration_type")));
  }
}
