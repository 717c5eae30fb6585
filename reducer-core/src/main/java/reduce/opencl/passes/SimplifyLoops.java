package reduce.opencl.passes;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.opencl.edit.Rewrite;
import reduce.opencl.edit.Source;
import reduce.opencl.syntax.Expressions;
import reduce.opencl.syntax.Kind;
import reduce.opencl.syntax.Lexer;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.Splice;
import reduce.opencl.syntax.Token;

/** Deletes a clause of a {@code for} or a loop's hint, and turns other loops into {@code while}. */
public final class SimplifyLoops implements Pass<Source, Rewrite> {
  @Override
  public Stream<Edit<Rewrite>> edits(Source source) {
    return source
        .tree()
        .walk()
        .filter(node -> node.kind().isLoop())
        .flatMap(SimplifyLoops::simplify);
  }

  private static Stream<Edit<Rewrite>> simplify(Node loop) {
    List<Edit<Rewrite>> edits = new ArrayList<>();
    if (loop.from() < loop.anchor()) {
      edits.add(Rewrite.edit(loop, "hint", 0.2, Splice.delete(loop.from(), loop.anchor())));
    }
    if (loop.is(Kind.DO)) {
      edits.add(Rewrite.edit(loop, "while", 0.3, asWhile(loop, loop.last(), loop.child(0))));
    }
    if (loop.is(Kind.FOR)) {
      Node condition = loop.child(1);
      Node step = loop.child(2);
      if (!step.is(Kind.NOTHING)) {
        edits.add(Rewrite.edit(loop, "step", 0.5, Splice.delete(step)));
      } else if (loop.child(0).is(Kind.EMPTY) && !condition.is(Kind.NOTHING)) {
        edits.add(Rewrite.edit(loop, "while", 0.02, asWhile(loop, condition, loop.last())));
      }
      if (loop.child(0).is(Kind.EMPTY) && Expressions.isStep(step)) {
        edits.add(Rewrite.edit(loop, "while step", 0.4, asWhile(loop, step, loop.last())));
      }
    }
    return edits.stream();
  }

  private static Splice asWhile(Node loop, Node condition, Node body) {
    List<Token> tokens =
        Stream.of(Lexer.fragment("while ("), condition.tokens(), Lexer.fragment(")"), body.tokens())
            .flatMap(List::stream)
            .toList();
    return new Splice(loop.anchor(), loop.to(), tokens);
  }
}
