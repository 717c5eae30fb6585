package reduce.opencl.launched;

import static java.util.stream.Collectors.toSet;

import java.util.Set;
import java.util.stream.Stream;
import reduce.opencl.edit.Source;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;
import reduce.opencl.syntax.Type;

/**
 * Finds the code that may have undefined behaviour of a kind that the reference does not detect. A
 * candidate may keep what the original has of it, but may not gain any.
 */
final class UncheckedCode {
  private UncheckedCode() {}

  static boolean isNewIn(Source candidate, Source source) {
    return !in(source).containsAll(in(candidate));
  }

  private static Set<String> in(Source source) {
    return Stream.of(
            source.nodes(NodeKind.CAST).flatMap(UncheckedCode::aliasing),
            source.nodes(NodeKind.MEMBER).filter(UncheckedCode::escapes).map(any -> "a member"))
        .flatMap(found -> found)
        .collect(toSet());
  }

  /** An object may be read only as its own type, or as characters. */
  private static Stream<String> aliasing(Node cast) {
    Type to = cast.child(0).type();
    Type from = cast.last().type().value();
    String own = kindOf(from.target());
    String other = kindOf(to.target());
    return to.isAddress() && !own.equals(other) && !other.matches("char|void")
        ? Stream.of(own + " as " + other)
        : Stream.empty();
  }

  private static String kindOf(Type pointee) {
    return pointee.isArithmetic()
        ? pointee.element().name().replaceFirst("^u", "")
        : pointee.is(Type.Shape.VOID) ? "void" : pointee.shape().name();
  }

  /** A pointer to a member can reach the next one, and still be inside the same object. */
  private static boolean escapes(Node member) {
    Node whole = member;
    while (whole.parent().is(NodeKind.PARENTHESES)
        || (whole.parent().is(NodeKind.INDEX) && whole.isFirst())) {
      whole = whole.parent();
    }
    return whole.parent().is(NodeKind.PREFIX, "&")
        || (whole.type().is(Type.Shape.ARRAY) && !whole.parent().is(NodeKind.SIZEOF));
  }
}
