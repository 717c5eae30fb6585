package reduce.llvm.passes;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.llvm.draft.BodyChanges;
import reduce.llvm.edit.Change;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Instruction;
import reduce.llvm.ir.Local;
import reduce.llvm.ir.Operand;
import reduce.llvm.ir.Operation;
import reduce.llvm.ir.Symbol;
import reduce.llvm.ir.Term;
import reduce.llvm.ir.Terms;
import reduce.llvm.ir.Type;
import reduce.llvm.ir.Types;
import reduce.llvm.model.IrModule;
import reduce.llvm.support.Kernels;

/**
 * Takes an instruction out. Its users get one of its operands or a parameter, which give an
 * optimiser nothing to fold, or else zero. Stores, pointers and calls of the module's functions
 * come last, since much other code is dead without them.
 */
final class TakeOut implements IrPass {
  @Override
  public Stream<Edit<Change>> edits(IrModule module) {
    Kernels kernels = new Kernels(module);
    Edits early = new Edits();
    Edits late = new Edits();
    for (Function function : module.functions().toList()) {
      for (Instruction instruction : function.removableInstructions()) {
        Optional<Symbol> callee = instruction.operation().callee();
        boolean isLate =
            instruction.is("store")
                || function.uses().type(instruction.id()).orElse(null) instanceof Type.Pointer
                || callee
                    .flatMap(name -> module.find(Function.class, name))
                    .filter(Function::isDefined)
                    .isPresent();
        Edits edits = isLate ? late : early;
        list(
            instruction,
            function,
            kernels,
            (variant, change) ->
                edits.add(
                    Edits.node(function, instruction.id()),
                    variant,
                    1,
                    draft -> {
                      change.accept(draft.body(function.name()));
                      callee.ifPresent(draft::release);
                    }));
      }
      function.blocks().forEach(block -> listSwitch(block.terminator(), function, late));
    }
    return Stream.concat(early.stream(), late.stream());
  }

  /** The narrow type of a switch can go, while its edges stay. */
  private static void listSwitch(Instruction branch, Function function, Edits edits) {
    if (branch.is("switch") && branch.operation().operand(0).type().integerBits() < Integer.SIZE) {
      UnaryOperator<Term> widen =
          item ->
              item instanceof Operand value && !value.isLabel()
                  ? new Operand(Types.INT, value.value())
                  : item;
      Operation widened =
          branch
              .operation()
              .withItems(Terms.map(branch.operation().items(), widen))
              .withItem(0, Operand.zero(Types.INT));
      edits.add(
          function, branch.id(), "widened", 1, body -> body.update(branch.id(), old -> widened));
    }
  }

  private static void list(
      Instruction instruction,
      Function function,
      Kernels kernels,
      BiConsumer<String, Consumer<BodyChanges>> edits) {
    Local id = instruction.id();
    Type type = function.uses().type(id).orElse(null);
    if (type == null) {
      if (!instruction.operation().isDebugInfo()) {
        edits.accept("deleted", body -> body.delete(id));
      }
      return;
    }
    // Another pointer would change the types through which memory is accessed.
    boolean isPointer = type instanceof Type.Pointer;
    BiConsumer<String, List<Operand>> reuse =
        (variant, values) ->
            values.stream()
                .filter(
                    other ->
                        !isPointer && other.type().equals(type) && other.value() instanceof Local)
                .forEach(other -> edits.accept(variant, body -> body.replace(id, other.value())));
    reuse.accept(
        "operand", instruction.isPhi() ? List.of() : instruction.operation().find(Operand.class));
    reuse.accept("parameter", function.parameters());
    if (kernels.mayAlsoTake(function, type)) {
      edits.accept("parameter", body -> body.makeParameter(id));
    }
    edits.accept(
        "deleted",
        isPointer
            ? body -> withUsers(function, instruction).forEach(body::delete)
            : body -> body.delete(id));
  }

  private static Set<Local> withUsers(Function function, Instruction first) {
    Set<Local> found = new HashSet<>();
    Deque<Instruction> pending = new ArrayDeque<>(List.of(first));
    while (!pending.isEmpty()) {
      Instruction instruction = pending.remove();
      if (instruction.isRemovable() && found.add(instruction.id())) {
        pending.addAll(function.uses().users(instruction.id()));
      }
    }
    return found;
  }
}
