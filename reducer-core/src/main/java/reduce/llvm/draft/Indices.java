package reduce.llvm.draft;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import reduce.llvm.ir.Constants;
import reduce.llvm.ir.Operand;
import reduce.llvm.ir.Operation;
import reduce.llvm.ir.Scope;
import reduce.llvm.ir.Term;
import reduce.llvm.ir.Type;
import reduce.llvm.ir.Word;

/** Follows the indices of getelementptr, extractvalue and insertvalue through types. */
public final class Indices {
  /** The item of an operation that picks an element of an aggregate. */
  public record Step(int item, Type aggregate, Type element) {}

  private Indices() {}

  /** The steps of an operation into aggregates; none for other operations. */
  public static List<Step> steps(Operation operation, Scope scope) {
    List<Step> steps = new ArrayList<>();
    Type type = source(operation).orElse(null);
    int first = operation.is("getelementptr") ? base(operation) + 2 : operation.operands().size();
    for (int item = first; type != null && item < operation.items().size(); item++) {
      Type aggregate = scope.resolve(type);
      type =
          element(aggregate, Constants.integer(operation.items().get(item)).orElse(0)).orElse(null);
      if (type != null) {
        steps.add(new Step(item, aggregate, type));
      }
    }
    return steps;
  }

  /** Whether an item of an operation picks a field of a structure, and so decides a type. */
  public static boolean picksField(Operation operation, int item, Scope scope) {
    return steps(operation, scope).stream()
        .anyMatch(s -> s.item() == item && s.aggregate() instanceof Type.Struct);
  }

  /** The position of a getelementptr's pointer, which comes first up to LLVM 3.6. */
  public static int base(Operation gep) {
    return gep.items().get(0) instanceof Type ? 1 : 0;
  }

  /** The type that an operation indexes into. */
  public static Optional<Type> source(Operation operation) {
    Term first = operation.items().isEmpty() ? Word.NOTHING : operation.items().get(0);
    if (operation.is("getelementptr")) {
      return first instanceof Operand base && base.type() instanceof Type.Pointer pointer
          ? Optional.ofNullable(pointer.pointee())
          : Optional.of(first).filter(Type.class::isInstance).map(Type.class::cast);
    }
    return operation.picksFromValue() && first instanceof Operand aggregate
        ? Optional.of(aggregate.type())
        : Optional.empty();
  }

  static Optional<Type> element(Type aggregate, int index) {
    if (aggregate instanceof Type.Struct struct && index >= 0 && index < struct.fields().size()) {
      return Optional.of(struct.fields().get(index));
    }
    return aggregate instanceof Type.Sequence sequence
        ? Optional.of(sequence.element())
        : Optional.empty();
  }
}
