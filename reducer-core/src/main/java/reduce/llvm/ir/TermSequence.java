package reduce.llvm.ir;

import java.util.List;
import java.util.function.UnaryOperator;

/** Terms with spaces between them, which the model keeps without giving them a meaning. */
public record TermSequence(List<Term> terms) implements Term {
  /** One term for the list. */
  public static Term of(List<Term> terms) {
    return terms.size() == 1 ? terms.get(0) : new TermSequence(terms);
  }

  @Override
  public Term map(UnaryOperator<Term> child) {
    return new TermSequence(Terms.map(terms, child));
  }
}
