package reduce.llvm.passes;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import reduce.llvm.draft.Indices;
import reduce.llvm.ir.BlockAddress;
import reduce.llvm.ir.BracketedList;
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
 * Moves an operand toward zero and one, takes a constant expression apart, and puts a parameter in
 * the place of a global.
 */
final class SimplifyOperands extends FunctionPass {
  /** For a constant that has to be more than one, or more than any vector's length. */
  private static final List<Word> SMALL_NUMBERS = List.of(new Word("2"), new Word("32"));

  @Override
  void list(IrModule module, Function function, Edits edits) {
    for (Instruction instruction : function.instructions()) {
      Operation operation = instruction.operation();
      for (int item = 0; item < operation.items().size(); item++) {
        if (operation.items().get(item) instanceof Operand operand
            && isFree(operation, item, module)) {
          Site site = new Site(function, instruction.id(), item, operand, edits);
          simplify(site, operand);
        }
      }
    }
  }

  private record Site(Function function, Local user, int item, Operand operand, Edits edits) {
    void offer(Term value, double risk) {
      edits.add(
          function,
          user.derive("operand" + item),
          value.text(),
          risk,
          body -> {
            if (value instanceof Local parameter) {
              body.makeParameter(parameter);
            }
            body.update(
                user, now -> holds(now) ? now.withItem(item, operand.withValue(value)) : now);
          });
    }

    private boolean holds(Operation now) {
      return item < now.items().size() && now.items().get(item).equals(operand);
    }
  }

  private static void simplify(Site site, Operand operand) {
    Term value = operand.value();
    Word zero = Constants.zero(operand.type());
    // A value with one user is for the passes that delete it.
    boolean hasOneUser =
        value instanceof Local local && site.function().uses().users(local).size() == 1;
    if (Constants.isZero(value) || value.equals(zero) || hasOneUser) {
      return;
    }
    site.offer(zero, value instanceof Word || value instanceof BracketedList ? 0.2 : 0.6);
    if (value instanceof Word) {
      Constants.one(operand.type()).ifPresent(one -> site.offer(one, 0.5));
      if (operand.type().integerBits() >= Byte.SIZE) {
        SMALL_NUMBERS.forEach(number -> site.offer(number, 0.6));
      }
    } else if (value instanceof Operation expression) {
      for (Operand part : expression.operands()) {
        if (part.type().equals(operand.type())) {
          site.offer(part.value(), 0.5);
        }
      }
      withFewerIndices(expression, operand.type()).ifPresent(shorter -> site.offer(shorter, 0.5));
    }
    if (value instanceof Operation || value instanceof Symbol) {
      site.offer(site.user().derive("parameter" + site.item()), 0.6);
    }
  }

  private static Optional<Operation> withFewerIndices(Operation expression, Type type) {
    boolean isOpaque = type instanceof Type.Pointer pointer && pointer.pointee() == null;
    return isOpaque && expression.is("getelementptr") && expression.items().size() > 3
        ? Optional.of(expression.withItem(expression.items().size() - 1, Word.NOTHING))
        : Optional.empty();
  }

  /** Whether any value of the operand's type would be valid in its place. */
  private static boolean isFree(Operation operation, int item, IrModule module) {
    Operand operand = operation.operand(item);
    if (operation.isCall()) {
      boolean isIntrinsic = operation.callee().filter(Symbol::isReserved).isPresent();
      boolean mayBeImmediate =
          (isIntrinsic && operand.value() instanceof Word)
              || operand.value() instanceof BlockAddress;
      return item != Operation.CALLEE
          && operand.type().isData()
          && !mayBeImmediate
          && !operation.isLifetimeMarker();
    }
    boolean isCase = operation.is("switch") && item > 0;
    boolean isSharedEntry =
        operation.is("phi") && new HashSet<>(operation.labels()).size() < operation.labels().size();

    return operand.type().isData()
        && !operation.isDebugInfo()
        && !isCase
        && !isSharedEntry
        && !Indices.picksField(operation, item, module);
  }
}
