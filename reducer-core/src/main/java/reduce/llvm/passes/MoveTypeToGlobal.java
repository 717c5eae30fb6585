package reduce.llvm.passes;

import static java.util.stream.Collectors.joining;

import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.SyntaxException;
import reduce.llvm.draft.Draft;
import reduce.llvm.edit.Change;
import reduce.llvm.ir.Entity;
import reduce.llvm.ir.Symbol;
import reduce.llvm.ir.Type;
import reduce.llvm.model.IrModule;
import reduce.llvm.parse.ModuleParser;

/**
 * A variation that leaves nothing of the code but a variable of a type that the failure names. The
 * search never makes this move, which loses the cause, but it is worth knowing that the tool
 * refuses the type wherever it stands.
 */
public final class MoveTypeToGlobal implements IrPass {
  private final Suspects suspects;

  /** The move. It is exempt from the {@link TriggerGuard}. */
  public record Move(Entity variable) implements Change {
    @Override
    public void applyTo(Draft draft) {
      draft.entities().map(Entity::name).filter(Symbol::isGlobal).toList().forEach(draft::remove);
      draft.put(variable);
    }
  }

  MoveTypeToGlobal(Suspects suspects) {
    this.suspects = suspects;
  }

  @Override
  public Stream<Edit<Change>> edits(IrModule module) {
    Edits edits = new Edits();
    String code = module.functions().map(function -> function.name().text()).collect(joining(", "));
    Symbol name = PlainNames.free(module, "@g").findFirst().orElseThrow();
    for (Type type : ModuleTypes.of(module)) {
      if (!code.isEmpty()
          && suspects.types().contains(Suspects.key(type.text()))
          && type.find(Type.Named.class).isEmpty()) {
        String text = name.text() + " = external addrspace(1) global " + type.text();
        try {
          ModuleParser.parse(text)
              .entities()
              .forEach(variable -> edits.add(code, text, 0.5, new Move(variable)));
        } catch (SyntaxException e) {
          throw new IllegalStateException("a type does not read as it prints", e);
        }
      }
    }
    return edits.stream();
  }
}
