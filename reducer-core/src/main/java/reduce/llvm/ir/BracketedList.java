package reduce.llvm.ir;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * Items in brackets, with commas between them: an aggregate constant, a list, a metadata node.
 *
 * @param open the opening bracket. A metadata node's has its kind: {@code !DIFile(}
 */
public record BracketedList(String open, List<Term> items, String close) implements Term {
  public static BracketedList tuple(List<? extends Term> items) {
    return new BracketedList("!{", List.copyOf(items), "}");
  }

  public boolean isTuple() {
    return open.equals("!{");
  }

  /** The kind of a specialised metadata node, such as {@code DIFile}; empty for other groups. */
  public String kind() {
    return open.charAt(0) == '!' ? open.substring(1, open.length() - 1) : "";
  }

  /** The value of a specialised metadata node's field. */
  public Optional<Term> field(String name) {
    return Terms.only(Field.class, items).stream()
        .filter(field -> field.name().equals(name))
        .map(Field::value)
        .findFirst();
  }

  public BracketedList withItems(List<Term> newItems) {
    return new BracketedList(open, newItems, close);
  }

  @Override
  public BracketedList map(UnaryOperator<Term> child) {
    return withItems(Terms.map(items, child));
  }
}
