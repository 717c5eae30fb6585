package reduce.llvm.ir;

import java.util.List;
import java.util.function.UnaryOperator;

/** A value with its type, also where the text leaves the type out. */
public record Operand(Type type, List<Term> attributes, Term value) implements Term {
  public Operand(Type type, Term value) {
    this(type, List.of(), value);
  }

  public static Operand zero(Type type) {
    return new Operand(type, Constants.zero(type));
  }

  public static Operand label(Local block) {
    return new Operand(Types.LABEL, block);
  }

  public Operand withValue(Term newValue) {
    return new Operand(type, attributes, newValue);
  }

  /** The local that a parameter defines or a label names. */
  public Local local() {
    return (Local) value;
  }

  public boolean isLabel() {
    return value instanceof Local && type.equals(Types.LABEL);
  }

  @Override
  public Term map(UnaryOperator<Term> child) {
    return new Operand((Type) child.apply(type), Terms.map(attributes, child), child.apply(value));
  }
}
