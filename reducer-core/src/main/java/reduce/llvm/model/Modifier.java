package reduce.llvm.model;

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
  public static final String DEBUG_LOCATION = "!dbg";

  public static Modifier addressSpace(String space) {
    return new Modifier(
        ADDRESS_SPACE,
        List.of(new Word(ADDRESS_SPACE), new Group("(", List.of(new Word(space)), ")")));
  }

  /** What stands in the brackets, as in {@code addrspace(1)}. */
  public String argument() {
    return Terms.only(Group.class, terms).get(0).items().get(0).text();
  }

  @Override
  public Term map(UnaryOperator<Term> child) {
    return new Modifier(kind, Terms.map(terms, child));
  }
}
