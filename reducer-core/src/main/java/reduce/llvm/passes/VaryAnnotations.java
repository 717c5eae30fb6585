package reduce.llvm.passes;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.llvm.edit.Change;
import reduce.llvm.ir.BracketedList;
import reduce.llvm.ir.Constants;
import reduce.llvm.ir.Definition;
import reduce.llvm.ir.Entity;
import reduce.llvm.ir.Field;
import reduce.llvm.ir.Modifier;
import reduce.llvm.ir.Operand;
import reduce.llvm.ir.Symbol;
import reduce.llvm.ir.Terms;
import reduce.llvm.ir.Variable;
import reduce.llvm.ir.Word;
import reduce.llvm.model.IrModule;

/** Variations: without a kind of modifier, an initialiser, or a link among metadata. */
final class VaryAnnotations implements IrPass {
  @Override
  public Stream<Edit<Change>> edits(IrModule module) {
    Edits edits = new Edits();
    List<Entity> entities = module.entities().toList();
    for (Entity entity : entities) {
      Symbol name = entity.name();
      for (String kind : DropModifiers.kinds(entity.find(Modifier.class))) {
        edits.add(
            spelt(kind, module),
            "",
            kind.endsWith("_kernel") ? 0.45 : 0.7,
            draft -> entities.forEach(owner -> draft.dropModifiers(owner.name(), kind)));
      }
      if (name.isMetadata() && !name.isNumbered() && !name.text().equals("!llvm.module.flags")) {
        edits.add(name.text(), "", 0.6, draft -> draft.remove(name));
      }
    }
    module.all(Variable.class).forEach(variable -> varyInitialiser(variable, edits));
    module.nodes(node -> !node.isTuple()).forEach(name -> varyLinks(name, module, edits));
    return edits.stream();
  }

  private static void varyInitialiser(Variable variable, Edits edits) {
    Operand content = variable.content();
    if (variable.isDefined() && !Constants.isZero(content.value())) {
      Operand zero = Operand.zero(content.type());
      edits.add(content.text(), zero.text(), 0.75, draft -> draft.put(variable.withContent(zero)));
    }
  }

  private static void varyLinks(Symbol name, IrModule module, Edits edits) {
    BracketedList node = module.node(name).orElseThrow();
    for (Field field : Terms.only(Field.class, node.items())) {
      if (field.value() instanceof Symbol
          && !field.name().equals("file")
          && DebugInfo.isOptional(node, field.name())) {
        edits.add(
            field.text(),
            "",
            0.65,
            draft -> draft.setItem(name, node.items().indexOf(field), Word.NOTHING));
      }
    }
  }

  /** A group of attributes is known by what it holds, and not by its number. */
  private static String spelt(String kind, IrModule module) {
    return kind.equals(Modifier.ATTRIBUTES)
        ? module
            .all(Definition.class)
            .filter(group -> group.name().isAttributeGroup())
            .map(group -> group.value().text())
            .collect(joining(" "))
        : kind;
  }
}
