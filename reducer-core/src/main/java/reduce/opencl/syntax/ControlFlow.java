package reduce.opencl.syntax;

import java.util.Optional;

/** Tells where control can go. */
public final class ControlFlow {
  private ControlFlow() {}

  /** The loop or switch that a {@code break}, {@code continue} or case label belongs to. */
  public static Optional<Node> targetOf(Node jump) {
    boolean takesLoop = jump.is(NodeKind.JUMP);
    boolean takesSwitch = !jump.text().equals("continue");
    return jump.ancestors()
        .takeWhile(outer -> !outer.is(NodeKind.LAMBDA))
        .filter(
            outer ->
                (takesLoop && outer.kind().isLoop()) || (takesSwitch && outer.is(NodeKind.SWITCH)))
        .findFirst();
  }

  /** Whether control can reach the end of a statement. */
  public static boolean completes(Node statement) {
    return switch (statement.kind()) {
      case RETURN, JUMP -> false;
      case BLOCK -> blockCompletes(statement);
      case LABELED -> completes(statement.last());
      case IF ->
          statement.children().size() == 2
              || completes(statement.child(1))
              || completes(statement.last());
      case SWITCH -> isLeft(statement) || !hasDefault(statement) || completes(statement.last());
      case FOR, WHILE, DO -> isLeft(statement) || !isEndless(statement);
      default -> true;
    };
  }

  private static boolean blockCompletes(Node block) {
    boolean reached = true;
    for (Node statement : block.children()) {
      reached = (reached || statement.is(NodeKind.LABELED)) && completes(statement);
    }
    return reached;
  }

  static boolean isEndless(Node loop) {
    Node condition = loop.child(loop.is(NodeKind.WHILE) ? 0 : 1);
    return condition.is(NodeKind.NOTHING)
        || condition.is(NodeKind.LITERAL, "1")
        || condition.is(NodeKind.LITERAL, "true");
  }

  private static boolean isLeft(Node statement) {
    return belongsTo(statement, NodeKind.JUMP, "break");
  }

  private static boolean hasDefault(Node statement) {
    return belongsTo(statement, NodeKind.LABELED, "default");
  }

  private static boolean belongsTo(Node statement, NodeKind kind, String keyword) {
    return statement
        .walk()
        .anyMatch(node -> node.is(kind, keyword) && targetOf(node).equals(Optional.of(statement)));
  }
}
