package reduce.opencl.passes;

import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.opencl.edit.Rewrite;
import reduce.opencl.edit.Source;
import reduce.opencl.syntax.Lexer;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;
import reduce.opencl.syntax.Precedence;
import reduce.opencl.syntax.Splice;

/**
 * Turns {@code p[i]} into {@code *p}, {@code p[i].x} into {@code p->x}, and {@code +=} into {@code
 * =}.
 */
public final class SimplifyAccesses implements Pass<Source, Rewrite> {
  @Override
  public Stream<Edit<Rewrite>> edits(Source source) {
    return Stream.concat(
        source.nodes(NodeKind.INDEX).map(SimplifyAccesses::dereference),
        source
            .nodes(NodeKind.ASSIGNMENT)
            .filter(assignment -> !assignment.text().equals("="))
            .map(assignment -> Rewrite.edit(assignment, "", 0.5, Splice.respell(assignment, "="))));
  }

  private static Edit<Rewrite> dereference(Node index) {
    Node pointer = index.child(0);
    double risk = index.last().is(NodeKind.LITERAL, "0") ? 0.05 : Risks.ofReplacing(index);
    if (index.parent().is(NodeKind.MEMBER) && index.token(index.to()).is(".")) {
      return Rewrite.edit(
          index, "", risk, new Splice(pointer.to(), index.to() + 1, Lexer.fragment("->")));
    }
    boolean isLoose = Precedence.neededAt(index) > Precedence.PREFIX;
    return Rewrite.edit(
        index,
        "",
        risk,
        Splice.insert(index.from(), Lexer.fragment(isLoose ? "(*" : "*")),
        new Splice(pointer.to(), index.to(), Lexer.fragment(isLoose ? ")" : "")));
  }
}
