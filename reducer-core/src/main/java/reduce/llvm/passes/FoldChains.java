package reduce.llvm.passes;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import reduce.llvm.draft.Casts;
import reduce.llvm.draft.Indices;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Instruction;
import reduce.llvm.ir.Local;
import reduce.llvm.ir.Operation;
import reduce.llvm.ir.Term;
import reduce.llvm.ir.Type;
import reduce.llvm.ir.Word;
import reduce.llvm.model.IrModule;

/** Makes one instruction of two casts or two getelementptrs, and drops a last index. */
final class FoldChains extends FunctionPass {
  @Override
  void list(IrModule module, Function function, Edits edits) {
    for (Instruction instruction : function.instructions()) {
      Operation outer = instruction.operation();
      if (outer.operands().isEmpty() || !(outer.isCast() || outer.is("getelementptr"))) {
        continue;
      }
      Local id = instruction.id();
      Instruction inner = function.uses().definition(outer.operands().get(0).value()).orElse(null);
      if (inner != null && function.uses().users(inner.id()).size() == 1) {
        folded(inner.operation(), outer, module)
            .ifPresent(
                both ->
                    edits.add(
                        function,
                        id,
                        inner.id().id(),
                        0.5,
                        body -> {
                          body.update(id, old -> both);
                          body.makeParameter(inner.id());
                        }));
      }
      // With typed pointers, the result's type would change.
      if (!module.dialect().typedPointers() && !Indices.steps(outer, module).isEmpty()) {
        int last = outer.items().size() - 1;
        edits.add(
            function,
            id,
            "index " + last,
            0.5,
            body -> body.update(id, old -> old.withItem(last, Word.NOTHING)));
      }
    }
  }

  private static Optional<Operation> folded(Operation inner, Operation outer, IrModule module) {
    if (inner.isCast() && outer.isCast()) {
      Type target = (Type) outer.items().get(1);
      return Casts.like(outer, inner.operand(0), target)
          .filter(c -> !inner.operand(0).type().equals(target));
    } else if (!inner.is("getelementptr")
        || !outer.is("getelementptr")
        || inner.items().isEmpty()) {
      return Optional.empty();
    }
    List<Indices.Step> steps = Indices.steps(inner, module);
    Optional<Type> reached =
        steps.isEmpty()
            ? Indices.source(inner)
            : Optional.of(steps.get(steps.size() - 1).element());
    int further = Math.min(Indices.base(outer) + 2, outer.items().size());
    List<Term> items = new ArrayList<>(inner.items());
    items.addAll(outer.items().subList(further, outer.items().size()));
    return reached
        .filter(type -> Indices.source(outer).equals(reached))
        .map(type -> outer.withItems(items));
  }
}
