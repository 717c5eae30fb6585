package reduce.opencl.parse;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import reduce.opencl.syntax.Brackets;
import reduce.opencl.syntax.Dialect;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;
import reduce.opencl.syntax.Token;

/** The parser's place in the tokens, and what it has learnt about names on the way. */
final class Cursor {
  /** How deep the parser goes. What lies deeper stays unknown, so that no stack overflows. */
  private static final int MAX_DEPTH = 250;

  /** The tokens are not what the parser expected. The nearest statement recovers from it. */
  static final class Mismatch extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Mismatch() {
      super(null, null, false, false);
    }
  }

  private final List<Token> tokens;
  private final Dialect dialect;
  private final Brackets brackets;
  private final Deque<Map<String, Boolean>> namesType = new ArrayDeque<>();
  private final Set<String> templates = new HashSet<>();
  private int position;
  private int depth;

  Cursor(List<Token> tokens, Dialect dialect) {
    this.dialect = dialect;
    this.tokens = tokens;
    this.brackets = new Brackets(tokens);
    namesType.push(new HashMap<>());
  }

  Dialect dialect() {
    return dialect;
  }

  int position() {
    return position;
  }

  void moveTo(int other) {
    position = other;
  }

  Token token(int at) {
    return tokens.get(Math.min(at, tokens.size() - 1));
  }

  Token peek(int ahead) {
    return token(position + ahead);
  }

  String text() {
    return peek(0).text();
  }

  boolean at(String spelling) {
    return peek(0).is(spelling);
  }

  boolean isName(int at) {
    return token(at).isWord() && !dialect.isReserved(token(at).text());
  }

  boolean atCppPrefix() {
    return dialect.isCpp() && (at("new") || at("delete") || at("throw")) && !peek(1).is(";");
  }

  boolean atTypeOrName() {
    return dialect.isType(text()) || !dialect.isReserved(text());
  }

  /** Steps over a token, and gives its position. */
  int next() {
    require(position < tokens.size() - 1);
    return position++;
  }

  boolean accept(String spelling) {
    boolean found = at(spelling);
    if (found) {
      position++;
    }
    return found;
  }

  int expect(String spelling) {
    require(at(spelling));
    return position++;
  }

  void require(boolean condition) {
    if (!condition) {
      throw new Mismatch();
    }
  }

  /** The position after a token, or after the whole bracket that it opens. */
  int after(int at) {
    return brackets.after(Math.min(at, tokens.size() - 1));
  }

  /** A node that ends here. */
  Node node(NodeKind kind, int from, int anchor, List<Node> children) {
    Node node = new Node(kind, tokens, from, anchor, position, children);
    require(!kind.isExpression() || node.height() <= 2 * MAX_DEPTH);
    return node;
  }

  Node node(NodeKind kind, int from, int anchor, Node... children) {
    return node(kind, from, anchor, List.of(children));
  }

  /** Takes one token as a node. */
  Node leaf(NodeKind kind) {
    int at = next();
    return node(kind, at, at);
  }

  /** Steps to a position, and gives a mention for each name on the way. */
  List<Node> mentionsUpTo(int end) {
    List<Node> mentions = new ArrayList<>();
    while (position < end) {
      if (isName(position)) {
        mentions.add(leaf(NodeKind.MENTION));
      } else {
        next();
      }
    }
    return mentions;
  }

  /** Items with commas between them, in the bracket that opens here. */
  Node list(NodeKind kind, String closer, Supplier<Node> item) {
    int opener = next();
    List<Node> items = new ArrayList<>();
    while (!accept(closer)) {
      items.add(nested(item));
      require(accept(",") || at(closer));
    }
    return node(kind, opener, opener, items);
  }

  Node nested(Supplier<Node> parser) {
    require(depth < MAX_DEPTH);
    depth++;
    try {
      return parser.get();
    } finally {
      depth--;
    }
  }

  /** Parses with a scope of its own for names. */
  Node scoped(Supplier<Node> parser) {
    namesType.push(new HashMap<>());
    try {
      return parser.get();
    } finally {
      namesType.pop();
    }
  }

  void declare(String name, boolean isType) {
    namesType.element().put(name, isType);
  }

  /** Whether a name is a type, if it is declared at all. */
  Optional<Boolean> namesType(String name) {
    for (Map<String, Boolean> scope : namesType) {
      if (scope.containsKey(name)) {
        return Optional.of(scope.get(name));
      }
    }
    return Optional.empty();
  }

  void declareTemplate(String name) {
    templates.add(name);
  }

  boolean isTemplate(String name) {
    return templates.contains(name);
  }
}
