package reduce.llvm.ir;

import java.util.List;
import java.util.function.UnaryOperator;

/** Something at the top level of a module. */
public sealed interface Entity permits Function, Variable, Definition, Verbatim {
  Symbol name();

  Entity withName(Symbol newName);

  /** This entity with each of its outermost terms replaced. Its name is not among them. */
  Entity map(UnaryOperator<Term> child);

  /** Applies a rule to every term, children first. */
  default Entity rewrite(UnaryOperator<Term> rule) {
    return map(term -> term.rewrite(rule));
  }

  /** The terms of a class in this entity. */
  default <T extends Term> List<T> find(Class<T> sort) {
    return Terms.collect(sort, this::rewrite);
  }
}
