package reduce.llvm.ir;

import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Any entity but a function or variable: a type, metadata node, attribute group, comdat, alias or
 * directive. Its text is {@code name = prefix value}.
 */
public record Definition(Symbol name, List<Term> prefix, Term value) implements Entity {
  /** How the name of a line of module-level assembly starts; a number makes it unique. */
  public static final String ASSEMBLY = "module asm";

  public Definition withValue(Term newValue) {
    return new Definition(name, prefix, newValue);
  }

  @Override
  public Definition withName(Symbol newName) {
    return new Definition(newName, prefix, value);
  }

  @Override
  public Definition map(UnaryOperator<Term> child) {
    return new Definition(name, Terms.map(prefix, child), child.apply(value));
  }
}
