package reduce.llvm.passes;

import java.util.ArrayList;
import java.util.List;
import reduce.llvm.ir.Block;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Instruction;
import reduce.llvm.ir.Modifier;
import reduce.llvm.ir.Operation;
import reduce.llvm.ir.Term;
import reduce.llvm.ir.Terms;
import reduce.llvm.model.IrModule;

/** Turns an invoke into a call and a jump, and drops a personality that nothing needs. */
final class DropUnwinding extends FunctionPass {
  @Override
  void list(IrModule module, Function function, Edits edits) {
    for (Block block : function.blocks()) {
      Instruction invoke = block.terminator();
      if (invoke.is("invoke") && invoke.operation().isCall()) {
        edits.add(
            Edits.node(function, invoke.id()),
            "",
            0.2,
            draft ->
                draft.update(
                    Function.class,
                    function.name(),
                    now -> now.mapBlocks(b -> b.terminator().equals(invoke) ? withCall(b) : b)));
      }
    }
    if (Terms.modifier(function.suffix(), "personality").isPresent()
        && function.instructions().stream().noneMatch(i -> i.isPad() || i.is("resume"))) {
      edits.add(function, "", 0.05, draft -> draft.dropModifiers(function.name(), "personality"));
    }
  }

  private static Block withCall(Block block) {
    Instruction invoke = block.terminator();
    Operation old = invoke.operation();
    List<Term> modifiers =
        List.copyOf(Terms.only(Modifier.class, Terms.without(old.tail(), "!prof"::equals)));
    List<Instruction> instructions = new ArrayList<>(block.beforeTerminator());
    instructions.add(invoke.with(new Operation("call", old.flags(), old.items(), modifiers)));
    instructions.add(
        new Instruction(invoke.id().derive("jump"), false, Operation.jump(old.labels().get(0))));
    return block.with(instructions);
  }
}
