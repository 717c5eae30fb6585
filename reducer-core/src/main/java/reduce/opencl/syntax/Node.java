package reduce.opencl.syntax;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A piece of the syntax tree: a range of tokens, with one of them as its anchor. */
public final class Node {
  private final NodeKind kind;
  private final List<Token> source;
  private final int from;
  private final int anchor;
  private final int to;
  private final List<Node> children;
  private final int height;
  private Node parent = this;
  private int index;
  private @Nullable Symbol symbol;
  private @Nullable Type type;

  public Node(
      NodeKind kind, List<Token> source, int from, int anchor, int to, List<Node> children) {
    this.kind = kind;
    this.source = source;
    this.from = from;
    this.anchor = anchor;
    this.to = to;
    this.children = List.copyOf(children);
    int tallest = 0;
    for (int i = 0; i < children.size(); i++) {
      Node child = children.get(i);
      child.parent = this;
      child.index = i;
      tallest = Math.max(tallest, child.height);
    }
    this.height = tallest + 1;
  }

  public NodeKind kind() {
    return kind;
  }

  public boolean is(NodeKind other) {
    return kind == other;
  }

  public boolean is(NodeKind other, String anchorText) {
    return kind == other && text().equals(anchorText);
  }

  public int from() {
    return from;
  }

  public int to() {
    return to;
  }

  public int length() {
    return to - from;
  }

  public int height() {
    return height;
  }

  /** The position of the token that stands for the node: its name, operator, keyword or bracket. */
  public int anchor() {
    return anchor;
  }

  /** The anchor's text. */
  public String text() {
    return source.get(anchor).text();
  }

  /** Names the node for as long as its anchor survives. */
  public String id() {
    return kind + " " + source.get(anchor).id();
  }

  /** The token at a position of the whole source. */
  public Token token(int position) {
    return source.get(position);
  }

  public List<Token> tokens() {
    return source.subList(from, to);
  }

  /** The node's tokens, with one blank between each two. */
  public String spelling() {
    return tokens().stream().map(Token::text).collect(joining(" "));
  }

  public boolean contains(Node other) {
    return from <= other.from && other.to <= to;
  }

  /** The root is its own parent. */
  public Node parent() {
    return parent;
  }

  public Stream<Node> ancestors() {
    return Stream.iterate(parent, node -> !node.is(NodeKind.FILE), Node::parent);
  }

  public Optional<Node> enclosing(NodeKind wanted) {
    return ancestors().filter(node -> node.is(wanted)).findFirst();
  }

  public List<Node> children() {
    return children;
  }

  public Stream<Node> children(NodeKind wanted) {
    return children.stream().filter(child -> child.is(wanted));
  }

  public Node child(int index) {
    return children.get(index);
  }

  public Optional<Node> child(NodeKind wanted) {
    for (Node child : children) {
      if (child.is(wanted)) {
        return Optional.of(child);
      }
    }
    return Optional.empty();
  }

  public Node last() {
    return children.get(children.size() - 1);
  }

  /** Its place among its parent's children. */
  public int index() {
    return index;
  }

  public boolean isFirst() {
    return parent.child(0).equals(this);
  }

  /** The smallest node, of this and those below it, that holds the token at a position. */
  public Node innermostAt(int position) {
    int after = SortedNodes.countBefore(children, Node::from, position + 1);
    return after > 0 && position < child(after - 1).to
        ? child(after - 1).innermostAt(position)
        : this;
  }

  /** The node and all below it, each before its children. */
  public Stream<Node> walk() {
    List<Node> nodes = new ArrayList<>();
    collect(nodes);
    return nodes.stream();
  }

  public Stream<Node> walk(NodeKind wanted) {
    return walk().filter(node -> node.is(wanted));
  }

  private void collect(List<Node> nodes) {
    nodes.add(this);
    for (Node child : children) {
      child.collect(nodes);
    }
  }

  /** What the node names or declares, if the source declares it. */
  public Optional<Symbol> symbol() {
    return Optional.ofNullable(symbol);
  }

  public void bind(Symbol meaning) {
    symbol = meaning;
  }

  /** The type of an expression, or the one that a declarator or type stands for. */
  public Type type() {
    if (type == null) {
      type = Type.UNKNOWN; // Ends the circle in `auto x = x`.
      type = kind.isExpression() ? ExpressionTypes.of(this) : DeclaredTypes.of(this);
    }
    return type;
  }
}
