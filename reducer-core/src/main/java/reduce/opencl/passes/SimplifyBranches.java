package reduce.opencl.passes;

import java.util.Optional;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.opencl.edit.Rewrite;
import reduce.opencl.edit.Source;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;
import reduce.opencl.syntax.Precedence;
import reduce.opencl.syntax.Splice;

/** Turns a branch into an expression. */
public final class SimplifyBranches implements Pass<Source, Rewrite> {
  @Override
  public Stream<Edit<Rewrite>> edits(Source source) {
    return source
        .tree()
        .walk()
        .filter(node -> node.is(NodeKind.IF) || node.is(NodeKind.WHILE))
        .flatMap(branch -> Stream.of(storeTest(branch), select(branch), joinTests(branch)))
        .flatMap(Optional::stream);
  }

  /** Where a branch only stores or returns a value, its test is as good a value as any. */
  private static Optional<Edit<Rewrite>> storeTest(Node branch) {
    Node arm = branch.child(1);
    Node test = branch.child(0);
    return valueOf(arm)
        .filter(any -> !test.is(NodeKind.LITERAL))
        .map(
            value ->
                Rewrite.edit(
                    branch,
                    "test",
                    0.6,
                    Splice.delete(branch.from(), arm.from()),
                    new CodeBuilder().add(test).inPlaceOf(value, Precedence.of(test)),
                    Splice.delete(arm.to(), endOf(branch))));
  }

  private static Optional<Edit<Rewrite>> select(Node branch) {
    Node arm = branch.child(1);
    Optional<Node> value = valueOf(arm);
    Optional<Node> other = otherArm(branch).flatMap(SimplifyBranches::valueOf);
    if (value.isEmpty() || other.isEmpty() || !sinkOf(value.get()).equals(sinkOf(other.get()))) {
      return Optional.empty();
    }
    CodeBuilder choice =
        new CodeBuilder()
            .operand(branch.child(0), "?")
            .add("?")
            .add(value.get())
            .add(":")
            .operand(other.get(), "=");
    return Optional.of(
        Rewrite.edit(
            branch,
            "select",
            0.3,
            Splice.delete(branch.from(), arm.from()),
            choice.inPlaceOf(value.get()),
            Splice.delete(arm.to(), endOf(branch))));
  }

  private static Optional<Edit<Rewrite>> joinTests(Node branch) {
    Node inner = branch.last();
    if (!isPlainIf(branch) || !isPlainIf(inner)) {
      return Optional.empty();
    }
    CodeBuilder both =
        new CodeBuilder().operand(branch.child(0), "||").add("&&").operand(inner.child(0), "||");
    return Optional.of(
        Rewrite.edit(
            branch,
            "and",
            0.2,
            new Splice(branch.child(0).from(), inner.child(0).to(), both.tokens())));
  }

  private static boolean isPlainIf(Node statement) {
    return statement.is(NodeKind.IF) && statement.children().size() == 2;
  }

  /** The {@code else}, or the return that follows an {@code if} that returns. */
  private static Optional<Node> otherArm(Node branch) {
    if (branch.children().size() == 3) {
      return Optional.of(branch.last());
    }
    Node block = branch.parent();
    return branch.last().is(NodeKind.RETURN)
            && block.is(NodeKind.BLOCK)
            && !block.last().equals(branch)
        ? Optional.of(block.child(branch.index() + 1)).filter(next -> next.is(NodeKind.RETURN))
        : Optional.empty();
  }

  private static int endOf(Node branch) {
    return otherArm(branch).orElse(branch).to();
  }

  /** What a statement assigns or returns. */
  private static Optional<Node> valueOf(Node statement) {
    if (statement.is(NodeKind.RETURN)) {
      return statement.children().stream().findFirst();
    }
    return statement
        .child(NodeKind.ASSIGNMENT)
        .filter(any -> statement.is(NodeKind.EVALUATION))
        .map(Node::last);
  }

  /** Where such a value goes: {@code return}, or a target with its operator. */
  private static String sinkOf(Node value) {
    Node taker = value.parent();
    return taker.is(NodeKind.RETURN) ? "return" : taker.child(0).spelling() + taker.text();
  }
}
