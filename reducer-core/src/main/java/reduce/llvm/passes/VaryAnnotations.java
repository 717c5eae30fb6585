package reduce.llvm.passes;

import java.util.List;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.llvm.edit.Change;
import reduce.llvm.ir.Constants;
import reduce.llvm.ir.Entity;
import reduce.llvm.ir.Modifier;
import reduce.llvm.ir.Operand;
import reduce.llvm.ir.Variable;
import reduce.llvm.ir.Word;
import reduce.llvm.model.IrModule;

/** Variations: without a kind of modifier, or with zero for a scalar initialiser. */
final class VaryAnnotations implements IrPass {
  @Override
  public Stream<Edit<Change>> edits(IrModule module) {
    Edits edits = new Edits();
    List<Entity> entities = module.entities().toList();
    List<String> kinds =
        DropModifiers.kinds(
            entities.stream().flatMap(entity -> entity.find(Modifier.class).stream()).toList());
    for (String kind : kinds) {
      // Either of these would take another attribute with it, which might be the one that matters.
      boolean takesOthers =
          kind.equals(Modifier.ATTRIBUTES)
              || (kind.equals("noinline") && kinds.contains("optnone"));
      if (!takesOthers) {
        edits.add(
            kind,
            "",
            kind.endsWith("_kernel") ? 0.45 : 0.7,
            draft -> entities.forEach(owner -> draft.dropModifiers(owner.name(), kind)));
      }
    }
    module.all(Variable.class).forEach(variable -> varyInitialiser(variable, edits));
    return edits.stream();
  }

  private static void varyInitialiser(Variable variable, Edits edits) {
    Operand content = variable.content();
    if (variable.isDefined()
        && content.value() instanceof Word
        && !Constants.isZero(content.value())) {
      Operand zero = Operand.zero(content.type());
      edits.add(content.text(), zero.text(), 0.75, draft -> draft.put(variable.withContent(zero)));
    }
  }
}
