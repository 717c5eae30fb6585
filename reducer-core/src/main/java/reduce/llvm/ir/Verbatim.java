package reduce.llvm.ir;

import java.util.List;
import java.util.function.UnaryOperator;

/**
 * An entity that the grammar does not cover. It can go as a whole, and keeps alive what it names.
 *
 * @param pieces its text, cut into symbols and the words between them, which hold the white space
 */
public record Verbatim(Symbol name, List<Term> pieces) implements Entity {
  @Override
  public Verbatim withName(Symbol newName) {
    return new Verbatim(newName, pieces);
  }

  @Override
  public Verbatim map(UnaryOperator<Term> child) {
    return new Verbatim(name, Terms.map(pieces, child));
  }
}
