package reduce.llvm.passes;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.llvm.edit.Change;
import reduce.llvm.model.Group;
import reduce.llvm.model.IrModule;
import reduce.llvm.model.Symbol;
import reduce.llvm.model.Term;
import reduce.llvm.model.Word;

/** Uses another node in a node's place: a type's base, a block's scope, or the first file. */
final class SkipMetadata implements IrPass {
  @Override
  public Stream<Edit<Change>> edits(IrModule module) {
    Edits edits = new Edits();
    Map<String, Symbol> firstOfKind = new HashMap<>();
    for (Symbol name : module.entries().keySet()) {
      Group node = module.node(name).orElse(Group.tuple(List.of()));
      Optional<? extends Term> substitute =
          switch (node.kind()) {
            case "DIDerivedType", "DICompositeType" ->
                node.field("baseType").filter(base -> !isEnumeration(node));
            case "DILexicalBlock", "DILexicalBlockFile" -> node.field("scope");
            case "DIFile", "DIBasicType" ->
                Optional.ofNullable(firstOfKind.putIfAbsent(node.kind(), name));
            default -> Optional.empty();
          };
      substitute
          .filter(other -> other instanceof Symbol && !other.equals(name))
          .ifPresent(
              other ->
                  edits.add(
                      name.text(),
                      other.text(),
                      node.field("baseType").isPresent() ? 0.4 : 0.1,
                      draft -> draft.redirect(name, other)));
    }
    return edits.stream();
  }

  /** The compile unit's list of enumerations takes nothing else. */
  private static boolean isEnumeration(Group node) {
    return node.field("tag").equals(Optional.of(new Word("DW_TAG_enumeration_type")));
  }
}
