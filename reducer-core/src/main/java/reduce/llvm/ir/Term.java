package reduce.llvm.ir;

import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A piece of IR below the level of an instruction or a global. Terms are immutable trees, which the
 * parser keeps shallow enough to recurse over.
 */
public sealed interface Term
    permits Word,
        Local,
        Symbol,
        Type,
        Operand,
        Operation,
        Modifier,
        BracketedList,
        TermSequence,
        Field,
        BlockAddress {

  /** This term with each of its direct children replaced. */
  default Term map(UnaryOperator<Term> child) {
    return this;
  }

  /** Applies a rule to every term of this tree, children first. */
  default Term rewrite(UnaryOperator<Term> rule) {
    return rule.apply(map(child -> child.rewrite(rule)));
  }

  /** The terms of a class in this tree, children first. */
  default <T extends Term> List<T> find(Class<T> sort) {
    return Terms.collect(sort, this::rewrite);
  }

  /** The text of this term, with unnamed values under their ids. */
  default String text() {
    return TermPrinter.text(this);
  }
}
