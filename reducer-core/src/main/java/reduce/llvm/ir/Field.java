package reduce.llvm.ir;

import java.util.function.UnaryOperator;

/** A {@code name: value} pair of a specialised metadata node. */
public record Field(String name, Term value) implements Term {
  @Override
  public Term map(UnaryOperator<Term> child) {
    return new Field(name, child.apply(value));
  }
}
