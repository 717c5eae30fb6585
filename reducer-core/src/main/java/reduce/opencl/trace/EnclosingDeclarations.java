package reduce.opencl.trace;

import static java.util.stream.Collectors.joining;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.stream.Stream;
import reduce.opencl.syntax.Declarations;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;
import reduce.opencl.syntax.Token;
import reduce.origin.SourceLocation.Role;

/** Finds the function, variable or type that a token is a part of. */
final class EnclosingDeclarations {
  /** The name is qualified by classes and namespaces, and empty if there is none. */
  record Owner(Role role, String name) {
    static final Owner NONE = new Owner(Role.FUNCTION, "");
  }

  private EnclosingDeclarations() {}

  static Owner at(Node tree, int position) {
    Node inner = tree.innermostAt(position);
    Optional<Node> function = around(inner).filter(node -> node.is(NodeKind.FUNCTION)).findFirst();
    if (function.isPresent()) {
      return named(Role.FUNCTION, function.get());
    }
    return around(inner)
        .filter(node -> node.is(NodeKind.RECORD) || node.is(NodeKind.DECLARATION))
        .filter(node -> !node.parent().is(NodeKind.MEMBERS))
        .map(node -> named(roleOf(node), node))
        .filter(owner -> !owner.name().isEmpty())
        .findFirst()
        .orElse(Owner.NONE);
  }

  private static Stream<Node> around(Node node) {
    return Stream.concat(Stream.of(node), node.ancestors());
  }

  private static Role roleOf(Node node) {
    if (node.is(NodeKind.RECORD)
        || Declarations.hasQualifier(Declarations.specifiers(node), "typedef")) {
      return Role.TYPE;
    }
    return node.children(NodeKind.DECLARATOR)
            .anyMatch(each -> each.child(NodeKind.PARAMETERS).isPresent())
        ? Role.FUNCTION
        : Role.VARIABLE;
  }

  private static Owner named(Role role, Node node) {
    Optional<Node> own =
        node.is(NodeKind.RECORD)
            ? node.child(NodeKind.DECLARED)
            : node.child(NodeKind.DECLARATOR)
                .filter(first -> node.children(NodeKind.DECLARATOR).count() == 1)
                .flatMap(Declarations::name);
    if (own.isEmpty()) {
      return Owner.NONE;
    }
    Deque<Node> names = new ArrayDeque<>();
    names.push(own.get());
    node.ancestors()
        .filter(scope -> scope.is(NodeKind.RECORD) || scope.is(NodeKind.NAMESPACE))
        .forEach(scope -> scope.child(NodeKind.DECLARED).ifPresent(names::push));
    return new Owner(
        role, names.stream().map(EnclosingDeclarations::spelling).collect(joining("::")));
  }

  private static String spelling(Node name) {
    StringBuilder text = new StringBuilder();
    boolean followsWord = false;
    for (Token token : name.tokens()) {
      text.append(followsWord && token.isWord() ? " " : "").append(token.text());
      followsWord = token.isWord();
    }
    return text.toString();
  }
}
