package reduce.llvm.passes;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.llvm.edit.Change;
import reduce.llvm.ir.BracketedList;
import reduce.llvm.ir.Definition;
import reduce.llvm.ir.Field;
import reduce.llvm.ir.Symbol;
import reduce.llvm.ir.Term;
import reduce.llvm.ir.Terms;
import reduce.llvm.ir.Word;
import reduce.llvm.model.IrModule;

/**
 * Uses another node in a node's place: a part of a type or a plain one, a scope, a lone element,
 * the first file.
 */
final class SkipMetadata implements IrPass {
  /** A longer list of members or parameters loses elements first. */
  private static final int MAX_PARTS = 3;

  /** The shortest type, and the shortest that is not basic. */
  private static final List<BracketedList> PLAIN_TYPES =
      List.of(
          new BracketedList("!DIBasicType(", List.of(), ")"),
          new BracketedList(
              "!DISubroutineType(", List.of(new Field("types", new Word("null"))), ")"));

  @Override
  public Stream<Edit<Change>> edits(IrModule module) {
    Set<Term> fixed = irreplaceableTypes(module);
    Set<Term> bases = new HashSet<>();
    module.nodes().values().forEach(node -> node.field("baseType").ifPresent(bases::add));
    // A variable may not have every kind of type.
    module.nodes().values().forEach(node -> node.field("type").ifPresent(bases::remove));
    TupleRules rules = new TupleRules(module);
    Map<String, Symbol> firstOfKind = new HashMap<>();
    Edits edits = new Edits();
    for (Symbol name : module.nodes().keySet()) {
      BracketedList node = module.node(name).orElseThrow();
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
      if (bases.contains(name) && !node.kind().equals("DIBasicType") && !fixed.contains(name)) {
        for (BracketedList plain : PLAIN_TYPES) {
          edits.add(
              name.text(),
              plain.kind(),
              0.7,
              draft -> draft.put(new Definition(name, List.of(), plain)));
        }
      }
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

  private static Stream<Term> parts(IrModule module, BracketedList type) {
    Stream<Term> listed =
        Stream.of("types", "elements")
            .flatMap(field -> type.field(field).flatMap(module::node).stream())
            .filter(list -> list.items().size() <= MAX_PARTS)
            .flatMap(list -> list.items().stream())
            .filter(part -> module.node(part).filter(DebugInfo::isType).isPresent());
    return Stream.concat(type.field("baseType").stream(), listed);
  }
}
