package reduce.opencl.passes;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.opencl.edit.Rewrite;
import reduce.opencl.edit.Source;
import reduce.opencl.syntax.Brackets;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;
import reduce.opencl.syntax.Splice;
import reduce.opencl.syntax.Token;

/** Shrinks what the parser does not understand, by brackets and tokens. */
public final class ShrinkUnknown implements Pass<Source, Rewrite> {
  @Override
  public Stream<Edit<Rewrite>> edits(Source source) {
    Brackets brackets = new Brackets(source.tokens());
    List<Edit<Rewrite>> edits = new ArrayList<>();
    source.nodes(NodeKind.UNKNOWN).forEach(unknown -> shrink(unknown, brackets, edits));
    return edits.stream();
  }

  private static void shrink(Node unknown, Brackets brackets, List<Edit<Rewrite>> edits) {
    unknown
        .children(NodeKind.BLOCK)
        .forEach(
            block ->
                edits.add(Rewrite.edit(unknown, block.id(), 0.4, Splice.hoist(block, unknown))));
    Set<Integer> blocks = unknown.children(NodeKind.BLOCK).map(Node::from).collect(toSet());
    int position = unknown.from();
    while (position < unknown.to()) {
      Token token = unknown.token(position);
      int end = brackets.after(position);
      if (end > position + 2) {
        edits.add(delete(token, "inside", 0.4, position + 1, end - 1));
      }
      if (!Set.of(")", "]", "}").contains(token.text())) {
        edits.add(delete(token, "one", 0.6, position, end));
        if (end < unknown.to() - 1) {
          edits.add(delete(token, "two", 0.8, position, brackets.after(end)));
        }
      }
      position = blocks.contains(position) ? end : position + 1;
    }
  }

  private static Edit<Rewrite> delete(Token token, String variant, double risk, int from, int to) {
    Rewrite rewrite = new Rewrite(List.of(Splice.delete(from, to)), Rewrite.Repair.NONE);
    return new Edit<>("token " + token.id(), variant, risk, rewrite);
  }
}
