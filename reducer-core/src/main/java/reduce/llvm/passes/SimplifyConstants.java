package reduce.llvm.passes;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.llvm.draft.Indices;
import reduce.llvm.edit.Change;
import reduce.llvm.ir.BracketedList;
import reduce.llvm.ir.Constants;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Instruction;
import reduce.llvm.ir.Local;
import reduce.llvm.ir.Opcodes;
import reduce.llvm.ir.Operand;
import reduce.llvm.ir.Operation;
import reduce.llvm.ir.Scope;
import reduce.llvm.ir.Term;
import reduce.llvm.ir.Terms;
import reduce.llvm.ir.Variable;
import reduce.llvm.ir.Word;
import reduce.llvm.model.IrModule;

/**
 * Shrinks the inside of a compound constant, in an instruction, a debug record or an initialiser: a
 * part becomes zero, or gives way to a part of its own that has the same type.
 */
final class SimplifyConstants implements IrPass {
  /** A larger constant loses its elements first. */
  private static final int MOST_PARTS = 64;

  /** A smaller version of a term, and where in the term the difference is. */
  private record Smaller(String place, Term term) {}

  @Override
  public Stream<Edit<Change>> edits(IrModule module) {
    Edits edits = new Edits();
    for (Variable variable :
        module.all(Variable.class).filter(v -> !v.name().isReserved()).toList()) {
      Operand content = variable.content();
      for (Smaller smaller : inside(content, module)) {
        UnaryOperator<Variable> change =
            now -> now.content().equals(content) ? now.withContent((Operand) smaller.term()) : now;
        edits.add(
            variable,
            smaller.place(),
            0.5,
            draft -> draft.update(Variable.class, variable.name(), change));
      }
    }
    module.functions().forEach(function -> list(module, function, edits));
    return edits.stream();
  }

  private static void list(IrModule module, Function function, Edits edits) {
    for (Instruction instruction : function.instructions()) {
      Operation operation = instruction.operation();
      Local id = instruction.id();
      for (int i = 0; i < operation.items().size(); i++) {
        int item = i;
        for (Smaller smaller : inside(operation.items().get(item), module)) {
          edits.add(
              function,
              id.derive("operand" + item),
              smaller.place(),
              0.5,
              body ->
                  body.update(
                      id, now -> now.equals(operation) ? now.withItem(item, smaller.term()) : now));
        }
      }
    }
  }

  private static List<Smaller> inside(Term term, Scope scope) {
    return term instanceof Operand operand && operand.find(Operand.class).size() <= MOST_PARTS
        ? within(operand, scope)
        : List.of();
  }

  /** The versions of an operand in which one part of its value is smaller. */
  private static List<Smaller> within(Operand whole, Scope scope) {
    Term value = whole.value();
    List<Term> parts =
        value instanceof Operation expression
            ? expression.items()
            : value instanceof BracketedList group ? group.items() : List.of(value);
    List<Smaller> versions = new ArrayList<>();
    for (int i = 0; i < parts.size(); i++) {
      if (parts.get(i) instanceof Operand part && isFree(value, i, scope)) {
        for (Smaller smaller : versionsOf(part, scope)) {
          versions.add(
              new Smaller(
                  i + " " + smaller.place(), whole.withValue(with(value, i, smaller.term()))));
        }
      }
    }
    return versions;
  }

  private static List<Smaller> versionsOf(Operand part, Scope scope) {
    List<Smaller> versions = new ArrayList<>();
    if (part.type().isData()
        && !Constants.isZero(part.value())
        && !(part.value() instanceof Local)) {
      versions.add(new Smaller("zero", Operand.zero(part.type())));
      for (Operand inner : part.value().find(Operand.class)) {
        if (inner.type().equals(part.type()) && !(inner.value() instanceof Word)) {
          versions.add(new Smaller(inner.text(), inner));
        }
      }
    }
    versions.addAll(within(part, scope));
    return versions;
  }

  private static boolean isFree(Term value, int item, Scope scope) {
    return !(value instanceof Operation expression)
        || !(Indices.picksField(expression, item, scope)
            || (item == 1 && Opcodes.DIVISIONS.contains(expression.opcode())));
  }

  private static Term with(Term value, int item, Term part) {
    if (value instanceof Operation expression) {
      return expression.withItem(item, part);
    }
    return value instanceof BracketedList group
        ? group.withItems(Terms.with(group.items(), item, part))
        : part;
  }
}
