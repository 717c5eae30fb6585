package reduce.opencl.passes;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.opencl.edit.Rewrite;
import reduce.opencl.edit.Source;
import reduce.opencl.syntax.Expressions;
import reduce.opencl.syntax.Lexer;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;
import reduce.opencl.syntax.Splice;
import reduce.opencl.syntax.Token;

/** Deletes a loop's hint or a clause, and gives the loop a shorter shape. */
public final class SimplifyLoops implements Pass<Source, Rewrite> {
  /**
   * An optimiser deletes an empty loop if it can count its rounds, and it cannot count in floats.
   */
  private static final String IDLE = "for (float %1$s = 1; %1$s;) %1$s++;";

  @Override
  public Stream<Edit<Rewrite>> edits(Source source) {
    return source
        .tree()
        .walk()
        .filter(node -> node.kind().isLoop())
        .flatMap(loop -> simplify(loop, source));
  }

  private static Stream<Edit<Rewrite>> simplify(Node loop, Source source) {
    List<Edit<Rewrite>> edits = new ArrayList<>();
    if (loop.from() < loop.anchor()) {
      edits.add(Rewrite.edit(loop, "hint", 0.2, Splice.delete(loop.from(), loop.anchor())));
    }
    if (loop.is(NodeKind.DO)) {
      edits.add(
          Rewrite.edit(
              loop,
              "while",
              0.3,
              asWhile(loop, new CodeBuilder().add(loop.last()), loop.child(0))));
    } else if (loop.is(NodeKind.FOR)) {
      edits.addAll(ofClauses(loop));
    }
    if (loop.last().is(NodeKind.IF)) {
      Splice absorbed =
          new CodeBuilder().add("while (").add(loop.last().child(0)).add(");").inPlaceOf(loop);
      edits.add(Rewrite.edit(loop, "inner test", 0.6, absorbed));
    }
    if (loop.walk().skip(1).noneMatch(inner -> inner.kind().isLoop())) {
      edits.add(
          Rewrite.edit(
              loop, "idle", 0.8, Splice.replace(loop, IDLE.formatted(source.freshName(loop)))));
    }
    return edits.stream();
  }

  private static List<Edit<Rewrite>> ofClauses(Node loop) {
    List<Edit<Rewrite>> edits = new ArrayList<>();
    Node condition = loop.child(1);
    Node step = loop.child(2);
    boolean hasStart = !loop.child(0).is(NodeKind.EMPTY);
    if (!step.is(NodeKind.NOTHING)) {
      edits.add(Rewrite.edit(loop, "step", 0.5, Splice.delete(step)));
    } else if (!hasStart && !condition.is(NodeKind.NOTHING)) {
      edits.add(
          Rewrite.edit(
              loop, "while", 0.02, asWhile(loop, new CodeBuilder().add(condition), loop.last())));
    }
    if (!hasStart && Expressions.isStep(step)) {
      edits.add(
          Rewrite.edit(
              loop, "while step", 0.4, asWhile(loop, new CodeBuilder().add(step), loop.last())));
    }
    boolean counts =
        Expressions.isStep(step)
            && condition.is(NodeKind.BINARY)
            && condition.child(0).spelling().equals(step.last().spelling());
    if (counts && hasStart) {
      countDown(loop, condition).ifPresent(edits::add);
    } else if (counts) {
      CodeBuilder test = new CodeBuilder().add(step).add(condition.text()).add(condition.last());
      edits.add(Rewrite.edit(loop, "step in test", 0.5, asWhile(loop, test, loop.last())));
    }
    return edits;
  }

  /** Makes {@code for (i = 0; i < n; i++)} into {@code for (i = n; i--;)}. */
  private static Optional<Edit<Rewrite>> countDown(Node loop, Node condition) {
    Splice test = new Splice(condition.child(0).to(), loop.child(2).to(), Lexer.fragment("--;"));
    return loop.child(0)
        .walk()
        .filter(part -> part.is(NodeKind.INITIALIZER) || part.is(NodeKind.ASSIGNMENT))
        .findFirst()
        .map(
            start ->
                Rewrite.edit(
                    loop,
                    "down",
                    0.4,
                    new CodeBuilder().add(condition.last()).inPlaceOf(start.last()),
                    test));
  }

  private static Splice asWhile(Node loop, CodeBuilder condition, Node body) {
    List<Token> tokens = new ArrayList<>(Lexer.fragment("while ("));
    tokens.addAll(condition.add(")").add(body).tokens());
    return new Splice(loop.anchor(), loop.to(), tokens);
  }
}
