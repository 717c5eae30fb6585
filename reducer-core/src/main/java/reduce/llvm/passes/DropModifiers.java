package reduce.llvm.passes;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.llvm.draft.Modifiers;
import reduce.llvm.edit.Change;
import reduce.llvm.ir.Modifier;
import reduce.llvm.ir.Symbol;
import reduce.llvm.model.IrModule;

/** Drops one kind of attribute, flag, linkage, convention or attachment from the whole module. */
final class DropModifiers implements IrPass {
  @Override
  public Stream<Edit<Change>> edits(IrModule module) {
    Map<String, List<Symbol>> owners = new LinkedHashMap<>();
    module
        .entities()
        .forEach(
            e ->
                kinds(e.find(Modifier.class))
                    .forEach(
                        kind ->
                            owners
                                .computeIfAbsent(kind, unused -> new ArrayList<>())
                                .add(e.name())));
    Edits edits = new Edits();
    owners.forEach(
        (kind, names) ->
            edits.add(
                "modifier " + kind,
                "",
                risk(kind),
                draft -> names.forEach(name -> draft.dropModifiers(name, kind))));
    return edits.stream();
  }

  static List<String> kinds(List<Modifier> modifiers) {
    return modifiers.stream().map(Modifier::kind).filter(Modifiers::isOptional).distinct().toList();
  }

  private static double risk(String kind) {
    if (kind.endsWith("_kernel")) {
      return 0.2;
    }
    boolean isDescriptive = kind.startsWith("!kernel_arg") || kind.equals("!tbaa");
    return kind.equals(Modifier.ATTRIBUTES) || (kind.startsWith("!") && !isDescriptive)
        ? 0.03
        : 0.002;
  }
}
