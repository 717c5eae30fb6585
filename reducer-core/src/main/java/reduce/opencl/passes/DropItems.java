package reduce.opencl.passes;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.opencl.edit.Rewrite;
import reduce.opencl.edit.Source;
import reduce.opencl.syntax.Declarations;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;
import reduce.opencl.syntax.Splice;
import reduce.opencl.syntax.Symbol;

/**
 * Deletes an item of a list that can do without it: a value in braces, an enumerator, one of
 * several declarators, a base class, or an argument of {@code printf}. A vector keeps one of its
 * values.
 *
 * @param leastItems the length of the shortest list that it looks at
 */
public record DropItems(int leastItems) implements Pass<Source, Rewrite> {
  public static final DropItems OF_ANY_LIST = new DropItems(1);

  /** A table is cut down as early as statements are, before any edit of each of its values. */
  static final DropItems OF_LONG_LISTS = new DropItems(17);

  @Override
  public Stream<Edit<Rewrite>> edits(Source source) {
    return source
        .tree()
        .walk()
        .filter(list -> list.children().size() >= leastItems)
        .flatMap(DropItems::drop);
  }

  private static Stream<Edit<Rewrite>> drop(Node list) {
    if (list.is(NodeKind.ARGUMENTS)
        && list.parent().is(NodeKind.CAST)
        && list.children().size() > 1) {
      return list.children().stream()
          .map(
              kept ->
                  Rewrite.edit(
                      list,
                      kept.id(),
                      0.4,
                      Splice.delete(list.from() + 1, kept.from()),
                      Splice.delete(kept.to(), list.to() - 1)));
    }
    if (list.is(NodeKind.BASES) && list.children().size() == 1) {
      return Stream.of(Rewrite.edit(list, "", 0.3, Splice.delete(list)));
    }
    List<Node> items = new ArrayList<>(spareItems(list).toList());
    Collections.reverse(items);
    double risk = 0.6 / (items.size() + 1);
    return Stream.concat(
        items.stream().map(item -> Rewrite.edit(item, "", risk, Splice.dropItem(item))),
        list.is(NodeKind.LIST) ? tidy(list) : Stream.empty());
  }

  /** The edits of a list in braces as a whole. */
  private static Stream<Edit<Rewrite>> tidy(Node list) {
    List<Edit<Rewrite>> edits = new ArrayList<>();
    List<Splice> designators =
        list.children(NodeKind.DESIGNATED)
            .map(item -> Splice.delete(item.from(), item.last().from()))
            .toList();
    if (!designators.isEmpty()) {
      edits.add(Rewrite.edit(list, "designators", 0.2, designators));
    }
    // An array whose length comes from its values can lose none of them if the length matters.
    list.parent()
        .parent()
        .child(NodeKind.DIMENSION)
        .filter(dimension -> dimension.children().isEmpty() && list.children().size() > 1)
        .map(dimension -> Splice.replace(dimension, "[" + list.children().size() + "]"))
        .ifPresent(
            length ->
                edits.add(
                    Rewrite.edit(
                        list,
                        "length",
                        0.4,
                        length,
                        Splice.delete(list.from() + 1, list.last().from()))));
    if (list.token(list.to() - 2).is(",")) {
      edits.add(Rewrite.edit(list, "comma", 0.01, Splice.delete(list.to() - 2, list.to() - 1)));
    }
    return edits.stream();
  }

  private static Stream<Node> spareItems(Node list) {
    return switch (list.kind()) {
      case LIST ->
          list.children().stream().filter(item -> item.index() > 0 || item.is(NodeKind.DESIGNATED));
      case BASES -> list.children().stream().skip(1);
      case ARGUMENTS ->
          list.children().stream()
              .skip(1)
              .filter(any -> list.parent().child(0).is(NodeKind.NAME, "printf"));
      case ENUM -> list.children(NodeKind.ENUMERATOR).filter(DropItems::isUnused);
      case DECLARATION ->
          list.children(NodeKind.DECLARATOR)
              .filter(any -> Declarations.hasSeveralDeclarators(list))
              .filter(declarator -> !list.parent().is(NodeKind.MEMBERS) && isUnused(declarator));
      default -> Stream.empty();
    };
  }

  private static boolean isUnused(Node declarator) {
    return Declarations.symbol(declarator).filter(Symbol::isUsed).isEmpty();
  }
}
