package reduce.llvm.draft;

import static java.util.stream.Collectors.toSet;

import java.util.Optional;
import java.util.Set;
import reduce.llvm.ir.Definition;
import reduce.llvm.ir.Entity;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Modifier;
import reduce.llvm.ir.Operand;
import reduce.llvm.ir.Operation;
import reduce.llvm.ir.Scope;
import reduce.llvm.ir.Symbol;
import reduce.llvm.ir.Term;
import reduce.llvm.ir.Terms;
import reduce.llvm.ir.Variable;
import reduce.llvm.ir.Verbatim;
import reduce.llvm.ir.Word;

/**
 * Refuses candidates that break a reference between two entities in a way that no repair can mend.
 */
final class CrossReferenceCheck {
  private CrossReferenceCheck() {}

  static void refuseBroken(Draft draft) {
    for (Entity entity : draft.entities().toList()) {
      if (entity instanceof Verbatim
          || (entity instanceof Definition ifunc && ifunc.prefix().contains(new Word("ifunc")))) {
        for (Symbol used : draft.references(entity.name())) {
          if (!shape(draft, used).equals(shape(draft.original(), used))) {
            throw new Conflict("a user that cannot follow relies on the type");
          }
        }
      }
    }
    Set<Symbol> intrinsics =
        draft.entries().keySet().stream()
            .filter(name -> name.text().startsWith(Operation.THREAD_LOCAL_ADDRESS))
            .collect(toSet());
    for (Entity caller : draft.referrers(intrinsics)) {
      for (Operation call : caller.find(Operation.class)) {
        if (call.callsFamily(Operation.THREAD_LOCAL_ADDRESS)
            && !call.arguments().stream().allMatch(argument -> isThreadLocal(argument, draft))) {
          throw new Conflict("the variable is not thread-local");
        }
      }
    }
  }

  /** What a user's text has to agree with. */
  private static Optional<Term> shape(Scope scope, Symbol name) {
    return scope
        .find(Function.class, name)
        .<Term>map(Function::type)
        .or(
            () ->
                scope
                    .find(Definition.class, name)
                    .filter(d -> name.isType())
                    .map(Definition::value))
        .or(
            () ->
                scope
                    .find(Variable.class, name)
                    .map(v -> scope.dialect().pointerTo(v.content().type(), v.addressSpace())));
  }

  private static boolean isThreadLocal(Term argument, Scope scope) {
    return argument instanceof Operand operand
        && scope
            .find(Entity.class, operand.value())
            .flatMap(global -> Terms.modifier(global.find(Modifier.class), "thread_local"))
            .isPresent();
  }
}
