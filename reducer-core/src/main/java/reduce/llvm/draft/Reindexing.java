package reduce.llvm.draft;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import reduce.llvm.ir.BracketedList;
import reduce.llvm.ir.Constants;
import reduce.llvm.ir.Operand;
import reduce.llvm.ir.Operation;
import reduce.llvm.ir.Scope;
import reduce.llvm.ir.Term;
import reduce.llvm.ir.TermSequence;
import reduce.llvm.ir.Terms;
import reduce.llvm.ir.Type;
import reduce.llvm.ir.Word;

/** Makes constants and indices fit a substitution of types, while the types are still the old. */
final class Reindexing {
  /** The opcode of an operation that has come down to its one operand. */
  static final String COPY = "copy";

  private static final Pattern STRING_BYTE = Pattern.compile("\\\\\\p{XDigit}{2}|\\\\\\\\|.");

  private final TypeSubstitution substitution;
  private final Scope scope;

  Reindexing(TypeSubstitution substitution, Scope scope) {
    this.substitution = substitution;
    this.scope = scope;
  }

  Term apply(Term term) {
    if (term instanceof Operand operand && affects(operand.type())) {
      return operand.withValue(constant(operand.value()));
    }
    return term instanceof Operation operation ? lanes(indices(operation)) : term;
  }

  private boolean affects(Type type) {
    return substitution.affects().test(scope.resolve(type));
  }

  private Term constant(Term value) {
    if (value instanceof BracketedList elements) {
      List<Term> kept = kept(elements.items());
      return substitution.unwraps() ? ((Operand) kept.get(0)).value() : elements.withItems(kept);
    } else if (value instanceof Word string && string.text().startsWith("c\"")) {
      String text = string.text().substring(2, string.text().length() - 1);
      List<String> kept =
          kept(STRING_BYTE.matcher(text).results().map(MatchResult::group).toList());
      return new Word(substitution.unwraps() ? "0" : "c\"" + String.join("", kept) + "\"");
    } else if (value instanceof TermSequence splat && substitution.unwraps()) {
      return ((Operand) ((BracketedList) splat.terms().get(1)).items().get(0)).value();
    }
    return value;
  }

  private <T> List<T> kept(List<T> elements) {
    return IntStream.range(0, elements.size())
        .filter(index -> substitution.position().applyAsLong(index) != TypeSubstitution.LOST)
        .mapToObj(elements::get)
        .toList();
  }

  private Operation indices(Operation operation) {
    List<Term> items = new ArrayList<>(operation.items());
    for (Indices.Step step : Indices.steps(operation, scope)) {
      if (affects(step.aggregate())) {
        items.set(step.item(), index(items.get(step.item()), step.aggregate()));
      }
    }
    Operation changed = operation.withItems(Terms.map(items, UnaryOperator.identity()));
    boolean lostEveryIndex =
        operation.picksFromValue() && changed.items().size() == changed.operands().size();
    return lostEveryIndex
        ? Operation.of(COPY, changed.items().get(changed.items().size() - 1))
        : changed;
  }

  private Term index(Term index, Type aggregate) {
    OptionalInt constant = Constants.integer(index);
    if (constant.isEmpty() || (substitution.unwraps() && aggregate instanceof Type.Sequence)) {
      return substitution.unwraps() ? Word.NOTHING : index;
    }
    long position = substitution.position().applyAsLong(constant.getAsInt());
    if (position == TypeSubstitution.LOST && aggregate instanceof Type.Struct) {
      throw new Conflict("the field is in use");
    }
    // Any element of an array has the right type.
    Word moved = new Word(String.valueOf(position == TypeSubstitution.LOST ? 0 : position));
    return substitution.unwraps()
        ? Word.NOTHING
        : index instanceof Operand o ? o.withValue(moved) : moved;
  }

  /** What is left of the vector operations once their vectors are scalars. */
  private Operation lanes(Operation operation) {
    if (!substitution.unwraps() || operation.operands().isEmpty()) {
      return operation;
    }
    boolean unwrapped = affects(operation.operands().get(0).type());
    if (operation.is("shufflevector") && unwrapped != affects(operation.operand(2).type())) {
      throw new Conflict("a shuffle changes the length");
    }
    return switch (unwrapped ? operation.opcode() : "") {
      case "extractelement", "shufflevector" -> Operation.of(COPY, operation.operand(0));
      case "insertelement" -> Operation.of(COPY, operation.operand(1));
      default -> operation;
    };
  }
}
