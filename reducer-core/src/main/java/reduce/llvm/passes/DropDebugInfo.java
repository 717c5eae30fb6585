package reduce.llvm.passes;

import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.llvm.edit.Change;
import reduce.llvm.edit.Draft;
import reduce.llvm.edit.Modifiers;
import reduce.llvm.model.Entity;
import reduce.llvm.model.Function;
import reduce.llvm.model.Group;
import reduce.llvm.model.Instruction;
import reduce.llvm.model.IrModule;
import reduce.llvm.model.Local;
import reduce.llvm.model.Modifier;
import reduce.llvm.model.Operation;
import reduce.llvm.model.Term;
import reduce.llvm.model.Terms;
import reduce.llvm.model.Word;

/** Drops all debug info, or else that of one function's instructions, a function or a variable. */
final class DropDebugInfo implements IrPass {
  private static final UnaryOperator<Term> ATTACHMENTS =
      Modifiers.dropping(Set.of(Modifier.DEBUG_LOCATION, "!DIAssignID", "!heapallocsite"));

  private final boolean wholly;

  /** Takes whether to drop all of it at once. */
  DropDebugInfo(boolean wholly) {
    this.wholly = wholly;
  }

  @Override
  public Stream<Edit<Change>> edits(IrModule module) {
    Edits edits = new Edits();
    if (DebugInfo.isIn(module) && wholly) {
      edits.add("debug info", "", 0.3, DropDebugInfo::dropAll);
    } else if (!wholly) {
      module
          .entities()
          .filter(DropDebugInfo::isDescribed)
          .forEach(entity -> listParts(entity, edits));
    }
    return edits.stream();
  }

  private static boolean isDescribed(Entity entity) {
    return entity.find(Modifier.class).stream()
        .anyMatch(m -> m.kind().equals(Modifier.DEBUG_LOCATION));
  }

  private static void listParts(Entity entity, Edits edits) {
    edits.add(
        entity, "", 0.5, draft -> draft.update(Entity.class, entity.name(), DropDebugInfo::strip));
    if (entity instanceof Function function) {
      for (Instruction instruction : function.instructions()) {
        Operation operation = instruction.operation();
        // A call may be inlined, and then needs a location.
        if (!operation.isCall()
            && Terms.modifier(operation.tail(), Modifier.DEBUG_LOCATION).isPresent()) {
          Local id = instruction.id();
          edits.add(
              function, id, "", 0.1, body -> body.update(id, now -> now.rewriteAll(ATTACHMENTS)));
        }
      }
    }
  }

  private static void dropAll(Draft draft) {
    draft.remove(DebugInfo.UNITS);
    for (Entity entity : draft.entities().toList()) {
      if (entity.name().isGlobal()) {
        draft.put(strip(entity));
      }
      // Other tuples hold debug info too, such as the locations of a loop.
      List<Term> items =
          draft.node(entity.name()).filter(Group::isTuple).map(Group::items).orElse(List.of());
      for (int i = 0; i < items.size(); i++) {
        if (draft.node(items.get(i)).filter(node -> !node.isTuple()).isPresent()) {
          draft.setItem(entity.name(), i, Word.NOTHING);
        }
      }
    }
  }

  private static Entity strip(Entity entity) {
    Entity bare = entity.rewrite(ATTACHMENTS);
    return bare instanceof Function function
        ? function.mapInstructions(i -> i.operation().isDebugInfo() ? null : i)
        : bare;
  }
}
