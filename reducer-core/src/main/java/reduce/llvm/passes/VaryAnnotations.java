package reduce.llvm.passes;

import java.util.List;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.llvm.edit.Change;
import reduce.llvm.ir.Entity;
import reduce.llvm.ir.Modifier;
import reduce.llvm.model.IrModule;

/** Variations: without a kind of modifier. */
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
      // A compiler drops or skips a function that is no kernel, so that passes whatever the bug.
      if (!takesOthers && !kind.endsWith("_kernel")) {
        edits.add(
            kind,
            "",
            0.7,
            draft -> entities.forEach(owner -> draft.dropModifiers(owner.name(), kind)));
      }
    }
    return edits.stream();
  }
}
