package reduce.llvm.draft;

import java.math.BigInteger;
import reduce.llvm.ir.BracketedList;
import reduce.llvm.ir.Constants;
import reduce.llvm.ir.Entity;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Instruction;
import reduce.llvm.ir.Operand;
import reduce.llvm.ir.Operation;
import reduce.llvm.ir.Scope;
import reduce.llvm.ir.Symbol;
import reduce.llvm.ir.Term;
import reduce.llvm.ir.Type;
import reduce.llvm.ir.Types;
import reduce.llvm.ir.Word;

/** Substitutes a type across a module, and mends the constants and casts that no longer fit. */
final class Retyping {
  /** Only a type that contains itself gets this deep. */
  private static final int MAX_DEPTH = 400;

  private final TypeSubstitution substitution;
  private final Scope scope;

  private Retyping(TypeSubstitution substitution, Scope scope) {
    this.substitution = substitution;
    this.scope = scope;
  }

  static void run(Draft draft, TypeSubstitution substitution) {
    Retyping retyping = new Retyping(substitution, draft);
    // Named types must resolve as they did until every entity is done.
    draft.entities().map(retyping::entity).toList().forEach(draft::put);
  }

  private Entity entity(Entity entity) {
    if (entity.name().isMetadata()
        && entity.find(Symbol.class).stream().noneMatch(Symbol::isGlobal)) {
      return entity; // The verifier prescribes the types of many nodes' constants.
    }
    Entity retyped =
        entity
            .rewrite(new Reindexing(substitution, scope)::apply)
            .map(term -> retype(term, 0))
            .rewrite(Retyping::mend);
    return retyped instanceof Function function ? withoutCopies(function) : retyped;
  }

  private Term retype(Term term, int depth) {
    if (depth > MAX_DEPTH) {
      throw new Conflict("the type contains itself");
    }
    if (term instanceof Type named) {
      Type type = substitution.unwraps() ? scope.resolve(named) : named;
      if (substitution.affects().test(type)) {
        Type replacement = substitution.replacement().apply(type);
        return substitution.unwraps()
            ? retype(replacement, depth + 1)
            : replacement.map(child -> retype(child, depth + 1));
      }
    }
    return term.map(child -> retype(child, depth + 1));
  }

  private static Term mend(Term term) {
    if (term instanceof Operand operand) {
      return operand.withValue(fitted(operand.value(), operand.type()));
    } else if (term instanceof Operation cast && cast.isCast()) {
      Type target = (Type) cast.items().get(1);
      return cast.operand(0).type().equals(target)
          ? Operation.of(Reindexing.COPY, cast.operand(0))
          : Casts.like(cast, cast.operand(0), target)
              .orElseThrow(() -> new Conflict("no such cast"));
    } else if (term instanceof Operation shuffle && shuffle.is("shufflevector")) {
      long limit = 2 * ((Type.Sequence) shuffle.operand(0).type()).length();
      return shuffle.withItem(
          2,
          shuffle
              .operand(2)
              .rewrite(
                  t ->
                      t instanceof Word && Constants.integer(t).orElse(0) >= limit
                          ? new Word("0")
                          : t));
    }
    return term;
  }

  private static Term fitted(Term value, Type type) {
    if (value instanceof Operation copy && copy.is(Reindexing.COPY)) {
      return copy.operand(0).value();
    } else if (Constants.isZero(value) && type.isData() && !(type instanceof Type.Target)) {
      return Constants.zero(type);
    } else if (type.equals(Types.INT)
        && value instanceof Word w
        && w.text().matches("-?\\d{10,}")) {
      return new Word(String.valueOf(new BigInteger(w.text()).intValue()));
    } else if (type instanceof Type.Sequence array
        && value instanceof Word string
        && string.text().startsWith("c\"")) {
      return array.element().integerBits() == Byte.SIZE ? string : Constants.zero(type);
    } else if (value instanceof BracketedList group && type instanceof Type.Struct struct) {
      return new BracketedList(
          struct.packed() ? "<{" : "{", group.items(), struct.packed() ? "}>" : "}");
    }
    return value;
  }

  private static Function withoutCopies(Function function) {
    BodyChanges changes = new BodyChanges();
    for (Instruction instruction : function.instructions()) {
      if (instruction.is(Reindexing.COPY)) {
        changes.replace(instruction.id(), instruction.operation().operand(0).value());
      }
    }
    return changes.applyTo(function);
  }
}
