package reduce.opencl.passes;

import static java.util.function.Predicate.not;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.opencl.edit.Rewrite;
import reduce.opencl.edit.Source;
import reduce.opencl.syntax.ControlFlow;
import reduce.opencl.syntax.Expressions;
import reduce.opencl.syntax.Keywords;
import reduce.opencl.syntax.Lexer;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;
import reduce.opencl.syntax.Splice;

/** Replaces a statement by one that it holds, by an expression of its own, or by nothing. */
public final class HoistStatements implements Pass<Source, Rewrite> {
  @Override
  public Stream<Edit<Rewrite>> edits(Source source) {
    return source
        .tree()
        .walk()
        .filter(node -> node.kind().isStatement() && node.parent().kind().isCompound())
        .flatMap(node -> node.is(NodeKind.BLOCK) ? unbrace(node) : hoist(node));
  }

  private static Stream<Edit<Rewrite>> unbrace(Node block) {
    int length = block.children().size();
    if (length > 1 && !block.parent().is(NodeKind.BLOCK)) {
      return Stream.empty();
    }
    Splice opener = Splice.delete(block.from(), block.from() + 1);
    Splice closer = Splice.delete(block.to() - 1, block.to());
    return Stream.of(
        length == 0
            ? Rewrite.edit(block, "empty", 0.02, Splice.dropStatement(block))
            : Rewrite.edit(block, "", 0.02, opener, closer));
  }

  private static Stream<Edit<Rewrite>> hoist(Node statement) {
    List<Edit<Rewrite>> edits = new ArrayList<>();
    List<Node> parts = statement.children();
    for (int i = parts.size() - 1; i >= 0; i--) {
      Node part = parts.get(i);
      if (part.kind().isStatement() && !part.is(NodeKind.EMPTY) && statement.kind().isCompound()) {
        edits.add(Rewrite.edit(statement, "body " + i, 0.3, withoutJumps(part, statement)));
      }
    }
    for (Node value : values(statement)) {
      edits.add(
          Rewrite.edit(
              statement,
              value.id(),
              0.4,
              Splice.delete(statement.from(), value.from()),
              new Splice(value.to(), statement.to(), Lexer.fragment(";"))));
    }
    if (statement.is(NodeKind.IF) && parts.size() == 3) {
      edits.add(
          Rewrite.edit(statement, "else", 0.4, Splice.delete(parts.get(1).to(), statement.to())));
    }
    if (statement.kind().isCompound()) {
      edits.add(Rewrite.edit(statement, "nothing", 0.7, Splice.dropStatement(statement)));
    }
    return edits.stream();
  }

  /** Hoists a body, without the jumps and labels that belong to the statement around it. */
  private static List<Splice> withoutJumps(Node body, Node statement) {
    List<Splice> splices = new ArrayList<>(Splice.hoist(body, statement));
    body.walk()
        .filter(node -> node.is(NodeKind.JUMP) || node.is(NodeKind.LABELED))
        .filter(node -> Keywords.isReserved(node.text()) && !node.text().equals("goto"))
        .filter(node -> ControlFlow.targetOf(node).equals(Optional.of(statement)))
        .map(
            node ->
                node.is(NodeKind.JUMP)
                    ? Splice.dropStatement(node)
                    : Splice.delete(node.from(), node.last().from()))
        .forEach(splices::add);
    return splices;
  }

  /** The expressions of a statement that do something, and so are worth being one. */
  private static List<Node> values(Node statement) {
    Stream<Node> values =
        statement.is(NodeKind.DECLARATION)
            ? statement
                .children(NodeKind.DECLARATOR)
                .flatMap(declarator -> declarator.children(NodeKind.INITIALIZER))
                .map(Node::last)
            : statement.children().stream().filter(any -> !statement.is(NodeKind.EVALUATION));
    return values
        .filter(value -> value.kind().isExpression() && !value.is(NodeKind.LIST))
        .filter(not(Expressions::isPure))
        .toList();
  }
}
