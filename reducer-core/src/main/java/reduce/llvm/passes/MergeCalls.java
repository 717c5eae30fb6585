package reduce.llvm.passes;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import reduce.llvm.draft.Draft;
import reduce.llvm.ir.Block;
import reduce.llvm.ir.Body;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Instruction;
import reduce.llvm.ir.Local;
import reduce.llvm.ir.Operand;
import reduce.llvm.ir.Operation;
import reduce.llvm.ir.Symbol;
import reduce.llvm.ir.Term;
import reduce.llvm.ir.Terms;
import reduce.llvm.ir.Types;
import reduce.llvm.model.IrModule;

/** Makes one call of two that only have to use their arguments somehow. */
final class MergeCalls extends FunctionPass {
  @Override
  void list(IrModule module, Function function, Edits edits) {
    if (!UnlikelyEdits.isShort(function)) {
      return;
    }
    for (Block block : function.blocks()) {
      List<Instruction> sinks =
          block.instructions().stream().filter(i -> isSink(i, function, module)).toList();
      for (int i = 1; i < sinks.size(); i++) {
        Instruction first = sinks.get(i - 1);
        Instruction second = sinks.get(i);
        edits.add(
            "merged calls",
            Edits.node(function, first.id()),
            0.5,
            draft -> merge(draft, function.name(), first, second));
      }
    }
  }

  /** Whether this is the one use of a declaration that means nothing to a compiler. */
  private static boolean isSink(Instruction call, Function caller, IrModule module) {
    return call.is("call")
        && !call.hasResult()
        && call.operation()
            .callee()
            .flatMap(name -> module.find(Function.class, name))
            .filter(callee -> !callee.isDefined() && !callee.isBuiltin() && !callee.variadic())
            .filter(callee -> module.referrers(Set.of(callee.name())).size() == 1)
            .filter(callee -> Collections.frequency(caller.find(Symbol.class), callee.name()) == 1)
            .isPresent();
  }

  /** The merged callee is a new function, so that no repair takes it for the old one changed. */
  private static void merge(Draft draft, Symbol caller, Instruction first, Instruction second) {
    List<Operand> arguments = new ArrayList<>();
    List<Operand> parameters = new ArrayList<>();
    for (Instruction call : List.of(first, second)) {
      for (Operand argument : Terms.only(Operand.class, call.operation().arguments())) {
        arguments.add(new Operand(argument.type(), argument.value()));
        parameters.add(new Operand(argument.type(), new Local(String.valueOf(parameters.size()))));
      }
      call.operation().callee().ifPresent(draft::release);
    }
    Symbol name = PlainNames.free(draft, "@both").iterator().next();
    Function callee =
        new Function(name, List.of(), Types.VOID, parameters, false, List.of(), Body.NONE);
    draft.put(callee);
    List<Term> items =
        new ArrayList<>(
            List.of(Types.VOID, new Operand(draft.dialect().pointerTo(callee.type(), ""), name)));
    items.addAll(arguments);
    draft.body(caller).delete(first.id());
    draft.body(caller).update(second.id(), old -> Operation.of("call").withItems(items));
  }
}
