package reduce.llvm.draft;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import reduce.llvm.ir.Constants;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Instruction;
import reduce.llvm.ir.Local;
import reduce.llvm.ir.Opcodes;
import reduce.llvm.ir.Operand;
import reduce.llvm.ir.Operation;
import reduce.llvm.ir.Scope;
import reduce.llvm.ir.Term;
import reduce.llvm.ir.Type;

/** The places in a function where a plain constant would be undefined behaviour. */
public final class UndefinedBehaviour {
  private static final Set<String> DERIVE_POINTERS =
      Set.of(
          "getelementptr",
          "bitcast",
          "addrspacecast",
          "inttoptr",
          "freeze",
          "phi",
          "select",
          "extractvalue",
          "insertvalue");

  private record Use(Instruction user, Term value) {}

  private final Set<Local> accessed = new HashSet<>();
  private final Set<Term> divisors = new HashSet<>();
  private final Map<Local, Integer> faults = new HashMap<>();

  public UndefinedBehaviour(Function function, Scope scope) {
    Deque<Use> pointers = new ArrayDeque<>();
    for (Instruction instruction : function.instructions()) {
      Operation operation = instruction.operation();
      addresses(operation, scope).forEach(a -> pointers.add(new Use(instruction, a.value())));
      if (Opcodes.DIVISIONS.contains(operation.opcode()) && !operation.items().isEmpty()) {
        divisors.add(operation.operand(1).value());
        noteIfWild(new Use(instruction, operation.operand(1).value()));
      }
    }
    while (!pointers.isEmpty()) {
      Use use = pointers.remove();
      noteIfWild(use);
      if (use.value() instanceof Operation expression) {
        sources(expression).forEach(source -> pointers.add(new Use(use.user(), source.value())));
      } else if (use.value() instanceof Local pointer && accessed.add(pointer)) {
        function
            .uses()
            .definition(pointer)
            .ifPresent(
                d -> sources(d.operation()).forEach(s -> pointers.add(new Use(d, s.value()))));
      }
    }
  }

  /** Whether memory is accessed through a value, directly or by way of offsets, casts and phis. */
  public boolean isAccessedThrough(Local value) {
    return accessed.contains(value);
  }

  boolean isDivisor(Local value) {
    return divisors.contains(value);
  }

  /** For each instruction, how often it brings null, zero or undef to an access or a division. */
  Map<Local, Integer> faults() {
    return faults;
  }

  private void noteIfWild(Use use) {
    if (Constants.isZero(use.value()) || Constants.isUndefined(use.value())) {
      faults.merge(use.user().id(), 1, Integer::sum);
    }
  }

  private static List<Operand> addresses(Operation operation, Scope scope) {
    List<Operand> operands = operation.operands();
    if (operation.isCall()) {
      // Any callee may use a pointer or a handle, such as an image, that it is given.
      return operation.isLifetimeMarker()
          ? List.of()
          : operands.stream()
              .filter(o -> o.type() instanceof Type.Pointer || o.type() instanceof Type.Target)
              .toList();
    }
    return switch (operands.isEmpty() ? "" : operation.opcode()) {
      case "load", "atomicrmw", "cmpxchg", "va_arg", "indirectbr" -> operands.subList(0, 1);
      // A pointer that is stored or returned may be accessed somewhere else.
      case "store", "ret" -> operands.stream().filter(o -> holdsPointer(o.type(), scope)).toList();
      default -> List.of();
    };
  }

  private static boolean holdsPointer(Type type, Scope scope) {
    return !scope.resolve(type).find(Type.Pointer.class).isEmpty();
  }

  private static List<Operand> sources(Operation operation) {
    List<Operand> operands = operation.operands();
    if (!DERIVE_POINTERS.contains(operation.opcode()) || operands.isEmpty()) {
      return List.of();
    }
    if (operation.is("insertvalue")) {
      // The pointer is the one inserted, or else it was there before.
      boolean insertsPointer = !(operands.get(1).type() instanceof Type.Scalar);
      return List.of(operands.get(insertsPointer ? 1 : 0));
    }
    return operation.is("phi") || operation.is("select")
        ? operands.stream().filter(operand -> operand.type() instanceof Type.Pointer).toList()
        : operands.subList(0, 1);
  }
}
