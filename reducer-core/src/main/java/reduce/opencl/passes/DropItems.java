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
import reduce.opencl.syntax.Kind;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.Splice;
import reduce.opencl.syntax.Symbol;

/**
 * Deletes an item of a list that can do without it: a value in braces, an enumerator, one of
 * several declarators, a base class, or an argument of {@code printf}. A vector keeps one of its
 * values.
 */
public final class DropItems implements Pass<Source, Rewrite> {
  @Override
  public Stream<Edit<Rewrite>> edits(Source source) {
    return source.tree().walk().flatMap(DropItems::drop);
  }

  private static Stream<Edit<Rewrite>> drop(Node list) {
    if (list.is(Kind.ARGUMENTS) && list.parent().is(Kind.CAST) && list.children().size() > 1) {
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
    if (list.is(Kind.BASES) && list.children().size() == 1) {
      return Stream.of(Rewrite.edit(list, "", 0.3, Splice.delete(list)));
    }
    List<Node> items = new ArrayList<>(spareItems(list).toList());
    Collections.reverse(items);
    double risk = 0.6 / (items.size() + 1);
    return items.stream().map(item -> Rewrite.edit(item, "", risk, Splice.dropItem(item)));
  }

  private static Stream<Node> spareItems(Node list) {
    return switch (list.kind()) {
      case LIST, BASES -> list.children().stream().skip(1);
      case ARGUMENTS ->
          list.children().stream()
              .skip(1)
              .filter(any -> list.parent().child(0).is(Kind.NAME, "printf"));
      case ENUM -> list.children(Kind.ENUMERATOR).filter(DropItems::isUnused);
      case DECLARATION ->
          list.children(Kind.DECLARATOR)
              .filter(any -> list.children(Kind.DECLARATOR).count() > 1)
              .filter(declarator -> !list.parent().is(Kind.MEMBERS) && isUnused(declarator));
      default -> Stream.empty();
    };
  }

  private static boolean isUnused(Node declarator) {
    return Declarations.symbol(declarator).filter(Symbol::isUsed).isEmpty();
  }
}
