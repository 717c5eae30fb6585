package reduce.llvm.passes;

import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.llvm.draft.BodyChanges;
import reduce.llvm.edit.Change;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Instruction;
import reduce.llvm.ir.Local;
import reduce.llvm.ir.Operand;
import reduce.llvm.ir.Symbol;
import reduce.llvm.ir.Type;
import reduce.llvm.model.IrModule;

/**
 * Takes an instruction out, and gives its users a parameter, one of its operands or zero. Stores
 * and calls of the module's functions come last, since much other code is dead without them.
 */
final class TakeOut implements IrPass {
  @Override
  public Stream<Edit<Change>> edits(IrModule module) {
    Edits early = new Edits();
    Edits late = new Edits();
    for (Function function : module.functions().toList()) {
      for (Instruction instruction : function.removableInstructions()) {
        Optional<Symbol> callee = instruction.operation().callee();
        boolean callsBody =
            callee
                .flatMap(name -> module.find(Function.class, name))
                .filter(Function::isDefined)
                .isPresent();
        if (!instruction.operation().isDebugInfo()) {
          add(function, instruction, callsBody || instruction.is("store") ? late : early);
        }
      }
    }
    return Stream.concat(early.stream(), late.stream());
  }

  private static void add(Function function, Instruction instruction, Edits edits) {
    Local id = instruction.id();
    BiConsumer<String, Consumer<BodyChanges>> add =
        (variant, change) ->
            edits.add(
                Edits.node(function, id),
                variant,
                1,
                draft -> {
                  change.accept(draft.body(function.name()));
                  instruction.operation().callee().ifPresent(draft::release);
                });
    add.accept("parameter", body -> body.makeParameter(id));
    // Another pointer would change the types through which memory is accessed.
    Type type = function.uses().type(id).filter(own -> !(own instanceof Type.Pointer)).orElse(null);
    if (type == null) {
      return;
    }
    for (Operand operand :
        instruction.isPhi() ? List.<Operand>of() : instruction.operation().find(Operand.class)) {
      if (operand.type().equals(type) && operand.value() instanceof Local value) {
        add.accept(value.id(), body -> body.replace(id, value));
      }
    }
    add.accept("zero", body -> body.delete(id));
  }
}
