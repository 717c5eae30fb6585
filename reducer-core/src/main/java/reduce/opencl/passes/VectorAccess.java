package reduce.opencl.passes;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;
import reduce.opencl.syntax.Splice;

/**
 * A call of {@code vloadn} or {@code vstoren}.
 *
 * @param lanes the n
 */
record VectorAccess(Node call, String lanes) {
  private static final Pattern NAME = Pattern.compile("v(?:load|store)(\\d+)");

  static Optional<VectorAccess> of(Node node) {
    if (!node.is(NodeKind.CALL) || node.child(0).symbol().isPresent()) {
      return Optional.empty();
    }
    Matcher name = NAME.matcher(node.child(0).text());
    return name.matches()
            && node.last().children().size() == (name.group().startsWith("vload") ? 2 : 3)
        ? Optional.of(new VectorAccess(node, name.group(1)))
        : Optional.empty();
  }

  Node pointer() {
    return call.last().last();
  }

  /** What a store stores. */
  Optional<Node> value() {
    return pointer().index() == 2 ? Optional.of(call.last().child(0)) : Optional.empty();
  }

  /** Writes the call as an access through a pointer to vectors. Edits of the value still apply. */
  List<Splice> through(CodeBuilder vectors) {
    CodeBuilder element = vectors.add("[").add(call.last().child(pointer().index() - 1)).add("]");
    return value()
        .map(
            value ->
                List.of(
                    new Splice(call.from(), value.from(), element.add("=").tokens()),
                    Splice.delete(value.to(), call.to())))
        .orElseGet(() -> List.of(element.inPlaceOf(call)));
  }
}
