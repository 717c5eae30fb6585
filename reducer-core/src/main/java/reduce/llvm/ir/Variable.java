package reduce.llvm.ir;

import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A global variable.
 *
 * @param prefix the modifiers, and last the keyword "global" or "constant"
 * @param content the type and the initialiser, which is {@link Word#NOTHING} in a declaration
 */
public record Variable(Symbol name, List<Term> prefix, Operand content, List<Term> suffix)
    implements Entity {
  public boolean isDefined() {
    return !content.value().equals(Word.NOTHING);
  }

  public String addressSpace() {
    return Terms.modifier(prefix, Modifier.ADDRESS_SPACE).map(Modifier::argument).orElse("");
  }

  public Variable withContent(Operand newContent) {
    return new Variable(name, prefix, newContent, suffix);
  }

  @Override
  public Variable withName(Symbol newName) {
    return new Variable(newName, prefix, content, suffix);
  }

  @Override
  public Variable map(UnaryOperator<Term> child) {
    return new Variable(
        name, Terms.map(prefix, child), (Operand) child.apply(content), Terms.map(suffix, child));
  }
}
