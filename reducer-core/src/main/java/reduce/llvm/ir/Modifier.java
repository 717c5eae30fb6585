package reduce.llvm.ir;

import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Something optional: an attribute, flag, linkage, calling convention or metadata attachment.
 *
 * @param kind what it shares with its like, such as {@code align} or {@code !tbaa}
 * @param terms its text, with the comma before it if it needs one
 */
public record Modifier(String kind, List<Term> terms) implements Term {
  /** The kind of a reference to an attribute group. */
  public static final String ATTRIBUTES = "#";

  /** The kind of each part of what makes a load or store atomic. */
  public static final String ATOMIC = "atomic";

  public static final String ADDRESS_SPACE = "addrspace";
  public static final String BUNDLES = "operand bundles";
  public static final String DEBUG_LOCATION = "!dbg";

  /** Marks a parameter or result that an edit made up. It has no text. */
  public static final Modifier STAND_IN = new Modifier("stand-in", List.of());

  /** What stands in the brackets, as in {@code addrspace(1)}. */
  public String argument() {
    return Terms.only(BracketedList.class, terms).get(0).items().get(0).text();
  }

  @Override
  public Term map(UnaryOperator<Term> child) {
    return new Modifier(kind, Terms.map(terms, child));
  }
}
