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
import reduce.llvm.model.Terms;
import reduce.llvm.model.Word;

/**
 * Uses another node in a node's place: a part of a type, a scope, a lone element, the first file.
 */
final class SkipMetadata implements IrPass {
  /** A longer list of members or parameters loses elements first. */
  private static final int MAX_PARTS = 3;

  @Override
  public Stream<Edit<Change>> edits(IrModule module) {
    Set<Term> fixed = irreplaceableTypes(module);
    TupleRules rules = new TupleRules(module);
    Map<String, Symbol> firstOfKind = new HashMap<>();
    Edits edits = new Edits();
    for (Symbol name : module.nodes().keySet()) {
      Group node = module.node(name).orElseThrow();
      Stream<? extends Term> substitutes =
          switch (node.kind()) {
            case "DIDerivedType", "DICompositeType", "DISubroutineType" -> parts(module, node);
            case "DILexicalBlock", "DILexicalBlockFile" -> node.field("scope").stream();
            case "DIFile", "DIBasicType" ->
                Stream.ofNullable(firstOfKind.putIfAbsent(node.kind(), name));
            default ->
                rules.isFree(name) && node.items().size() == 1
                    ? node.items().stream().filter(rules::isFree)
                    : Stream.empty();
          };
      double risk = node.kind().equals("DIFile") ? 0.05 : 0.5;
      for (Symbol other : Terms.only(Symbol.class, substitutes.toList())) {
        if (!other.equals(name) && !fixed.contains(name)) {
          edits.add(name.text(), other.text(), risk, draft -> draft.redirect(name, other));
        }
      }
    }
    return edits.stream();
  }

  /** A function's type and the compile unit's enumerations must stay what they are. */
  private static Set<Term> irreplaceableTypes(IrModule module) {
    Optional<Term> enumeration = Optional.of(new Word("DW_TAG_enumeration_type"));
    Set<Term> types = new HashSet<>(module.nodes(node -> node.field("tag").equals(enumeration)));
    module.nodes().values().stream()
        .filter(node -> node.kind().equals("DISubprogram"))
        .forEach(node -> node.field("type").ifPresent(types::add));
    return types;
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
}
