package reduce.llvm.edit;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import reduce.llvm.model.Constants;
import reduce.llvm.model.Function;
import reduce.llvm.model.Instruction;
import reduce.llvm.model.Local;
import reduce.llvm.model.Opcodes;
import reduce.llvm.model.Operand;
import reduce.llvm.model.Operation;
import reduce.llvm.model.Scope;
import reduce.llvm.model.Term;
import reduce.llvm.model.Type;

/** The places in a function where a plain constant would be undefined behaviour. */
public final class Hazards {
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
  private final Set<Local> faults = new HashSet<>();

  public Hazards(Function function, Scope scope) {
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

  /** The instructions that bring null, zero, undef or poison to an access or a division. */
  Set<Local> faults() {
    return faults;
  }

  private void noteIfWild(Use use) {
    if (Constants.isZero(use.value()) || Constants.isUndefined(use.value())) {
      faults.add(use.user().id());
    }
  }

  private static List<Operand> addresses(Operation operation, Scope scope) {
    List<Operand> operands = operation.operands();
    if (operation.isCall()) {
      return mayAccessArguments(operation, scope)
          ? operands.stream().filter(operand -> operand.type() instanceof Type.Pointer).toList()
          : List.of();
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

  private static boolean mayAccessArguments(Operation call, Scope scope) {
    return call.callee()
        .flatMap(callee -> scope.find(Function.class, callee))
        .map(callee -> callee.isDefined() || callee.name().text().startsWith("@llvm.mem"))
        .orElse(true);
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
