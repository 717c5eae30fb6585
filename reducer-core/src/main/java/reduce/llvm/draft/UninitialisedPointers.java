package reduce.llvm.draft;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Instruction;
import reduce.llvm.ir.Local;
import reduce.llvm.ir.Operation;
import reduce.llvm.ir.Scope;
import reduce.llvm.ir.Symbol;
import reduce.llvm.ir.Term;
import reduce.llvm.ir.Type;
import reduce.llvm.ir.Types;

/** Finds accesses through a pointer that is loaded from an alloca, though none is ever stored. */
final class UninitialisedPointers {
  private final Function function;
  private final Scope scope;

  private UninitialisedPointers(Function function, Scope scope) {
    this.function = function;
    this.scope = scope;
  }

  /** The loads that yield such pointers. */
  static List<Local> in(Function function, UndefinedBehaviour undefinedBehaviour, Scope scope) {
    UninitialisedPointers pointers = new UninitialisedPointers(function, scope);
    return function.instructions().stream()
        .filter(i -> undefinedBehaviour.isAccessedThrough(i.id()) && pointers.isUnset(i))
        .map(Instruction::id)
        .toList();
  }

  private boolean isUnset(Instruction instruction) {
    Operation operation = instruction.operation();
    return operation.is("load")
        && !operation.operands().isEmpty()
        && isInAlloca(operation.operands().get(0).value())
        && !mayBeStored(function.uses().type(instruction.id()).orElse(Types.VOID));
  }

  private boolean isInAlloca(Term address) {
    Set<Term> seen = new HashSet<>();
    Term value = address;
    while (seen.add(value) && function.uses().definition(value).isPresent()) {
      Operation operation = function.uses().definition(value).get().operation();
      if (!operation.isCast() && !operation.is("getelementptr")) {
        return operation.is("alloca");
      }
      value = operation.operands().get(0).value();
    }
    return false;
  }

  /** Looks at the function and its callees, and goes by type alone, whatever the address. */
  private boolean mayBeStored(Type type) {
    Set<Symbol> seen = new HashSet<>(Set.of(function.name()));
    Deque<Function> pending = new ArrayDeque<>(List.of(function));
    while (!pending.isEmpty()) {
      for (Instruction instruction : pending.remove().instructions()) {
        Optional<Function> callee = definedCallee(instruction.operation());
        callee.filter(f -> seen.add(f.name())).ifPresent(pending::add);
        if (callee.isEmpty() && mayStore(instruction.operation(), type)) {
          return true;
        }
      }
    }
    return false;
  }

  private boolean mayStore(Operation operation, Type type) {
    if (operation.isCall()) {
      return !operation.isLifetimeMarker()
          && operation.operands().stream().skip(1).anyMatch(o -> o.type() instanceof Type.Pointer);
    } else if (!operation.is("store") || operation.operands().isEmpty()) {
      return false;
    }
    Type stored = scope.resolve(operation.operand(0).type());
    return stored.equals(type) || stored instanceof Type.Struct || stored instanceof Type.Sequence;
  }

  private Optional<Function> definedCallee(Operation operation) {
    return operation
        .callee()
        .flatMap(name -> scope.find(Function.class, name))
        .filter(Function::isDefined);
  }
}
