package reduce.llvm.passes;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.llvm.draft.UndefinedBehaviour;
import reduce.llvm.edit.Change;
import reduce.llvm.ir.Constants;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Instruction;
import reduce.llvm.ir.Local;
import reduce.llvm.ir.Operand;
import reduce.llvm.ir.Operation;
import reduce.llvm.ir.Symbol;
import reduce.llvm.ir.Term;
import reduce.llvm.ir.Type;
import reduce.llvm.ir.Word;
import reduce.llvm.model.IrModule;

/**
 * Deletes a parameter with its arguments. Its users get zero or one, another parameter, or the
 * constant that every call passes.
 */
final class DropParameters implements IrPass {
  @Override
  public Stream<Edit<Change>> edits(IrModule module) {
    Map<Symbol, List<Operation>> calls = new HashMap<>();
    module
        .functions()
        .flatMap(caller -> caller.instructions().stream().map(Instruction::operation))
        .forEach(
            o ->
                o.callee()
                    .ifPresent(f -> calls.computeIfAbsent(f, unused -> new ArrayList<>()).add(o)));
    Edits edits = new Edits();
    module
        .all(Function.class)
        .filter(function -> !function.isBuiltin())
        .forEach(
            f ->
                list(
                    f,
                    calls.getOrDefault(f.name(), List.of()),
                    new UndefinedBehaviour(f, module),
                    edits));
    return edits.stream();
  }

  private static void list(
      Function function,
      List<Operation> calls,
      UndefinedBehaviour undefinedBehaviour,
      Edits edits) {
    Map<Type, Term> earlier = new HashMap<>();
    for (int i = 0; i < function.parameters().size(); i++) {
      Operand parameter = function.parameters().get(i);
      Local id = parameter.local();
      if (function.uses().users(id).isEmpty()) {
        edits.add(
            function, id, "unused", 0.1 / function.parameters().size(), body -> body.delete(id));
        continue;
      }
      if (!undefinedBehaviour.isAccessedThrough(id)) {
        edits.add(function, id, "zero", 0.2, body -> body.delete(id));
      }
      Stream.of(
              sharedConstant(calls, i),
              Optional.ofNullable(earlier.putIfAbsent(parameter.type(), id)),
              Constants.one(parameter.type()))
          .flatMap(Optional::stream)
          .forEach(
              value -> edits.add(function, id, value.text(), 0.7, body -> body.replace(id, value)));
    }
  }

  private static Optional<Term> sharedConstant(List<Operation> calls, int position) {
    Set<Term> values = new HashSet<>();
    for (Operation call : calls) {
      List<Term> arguments = call.arguments();
      values.add(
          position < arguments.size() && arguments.get(position) instanceof Operand o
              ? o.value()
              : Word.NOTHING);
    }
    return values.stream()
        .findAny()
        .filter(v -> values.size() == 1 && !(v instanceof Local) && !v.equals(Word.NOTHING));
  }
}
