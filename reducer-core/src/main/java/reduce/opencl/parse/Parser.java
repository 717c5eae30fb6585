package reduce.opencl.parse;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import reduce.opencl.syntax.Dialect;
import reduce.opencl.syntax.Keywords;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;
import reduce.opencl.syntax.Token;

/**
 * A tolerant parser for OpenCL C and the rest of C's family. It reads any tokens: a statement or
 * declaration that it does not understand becomes an unknown node, and it goes on with the next.
 *
 * <p>This class reads statements, and leads to the parsers of the other parts.
 */
public final class Parser {
  private static final Pattern LOOP_HINT =
      Pattern.compile("#\\s*pragma\\s+(unroll|nounroll|clang\\s+loop)\\b.*", Pattern.DOTALL);
  private static final Set<String> CONTINUING = Keywords.words("; else catch");
  private static final Set<String> LOOPS = Keywords.words("for while do");

  private final Cursor in;

  /** Recovery comes back to blocks, and reading them again would take exponential time. */
  private final Map<Integer, Node> blocks = new HashMap<>();

  private Parser(List<Token> tokens, Dialect dialect) {
    in = new Cursor(tokens, dialect);
  }

  public static Node parse(List<Token> tokens, Dialect dialect) {
    Parser parser = new Parser(tokens, dialect);
    List<Node> members = parser.sequence(tokens.size() - 1, parser.declarations()::member);
    return parser.in.node(NodeKind.FILE, 0, tokens.size() - 1, members);
  }

  DeclarationParser declarations() {
    return new DeclarationParser(this, in);
  }

  TypeParser types() {
    return new TypeParser(this, in);
  }

  public NameParser names() {
    return new NameParser(this, in);
  }

  public ExpressionParser expressions() {
    return new ExpressionParser(this, in);
  }

  Node block() {
    int from = in.position();
    Node block = blocks.get(from);
    if (block == null) {
      block = in.scoped(() -> in.node(NodeKind.BLOCK, from, from, braced(this::statement)));
      blocks.put(from, block);
    }
    in.moveTo(block.to());
    return block;
  }

  /** The items between the brace that opens here and its partner. */
  List<Node> braced(Supplier<Node> item) {
    int closer = in.after(in.expect("{")) - 1;
    in.require(closer >= in.position());
    List<Node> items = sequence(closer, item);
    in.expect("}");
    return items;
  }

  private List<Node> sequence(int end, Supplier<Node> item) {
    List<Node> items = new ArrayList<>();
    while (in.position() < end) {
      int from = in.position();
      try {
        items.add(in.nested(item));
      } catch (Cursor.Mismatch notUnderstood) {
        in.moveTo(from);
        items.add(unknown(end));
      }
    }
    return items;
  }

  /** Everything up to a semicolon, a directive or the end of a block. */
  private Node unknown(int limit) {
    int from = in.position();
    List<Node> parts = new ArrayList<>();
    boolean ended = false;
    while (!ended && in.position() < limit) {
      int start = in.position();
      int end = in.after(start);
      ended = in.at(";") || in.token(end).isDirective();
      if (in.at("{") && end > start + 1) {
        ended = !CONTINUING.contains(in.token(end).text());
        try {
          parts.add(in.nested(this::block));
        } catch (Cursor.Mismatch tooDeep) {
          in.moveTo(start);
        }
      }
      parts.addAll(in.mentionsUpTo(end));
    }
    return in.node(NodeKind.UNKNOWN, from, from, parts);
  }

  private Node statement() {
    int from = in.position();
    skipLoopHints();
    int keyword = in.position();
    return switch (in.text()) {
      case "{" -> block();
      case ";" -> in.leaf(NodeKind.EMPTY);
      case "if" -> ifStatement(in.next());
      case "for" -> in.scoped(() -> forStatement(from, in.next()));
      case "while" -> in.node(NodeKind.WHILE, from, in.next(), condition(), body());
      case "switch" -> in.node(NodeKind.SWITCH, from, in.next(), condition(), body());
      case "do" -> doStatement(from, in.next());
      case "case" -> in.node(NodeKind.LABELED, from, in.next(), caseValue(), labeled());
      case "break", "continue", "goto" -> jump(keyword);
      case "return" -> returnStatement(in.next());
      default ->
          in.peek(0).isWord() && in.peek(1).is(":")
              ? in.node(NodeKind.LABELED, from, in.next(), labeled())
              : simpleStatement();
    };
  }

  /** A hint belongs to its loop, since it is an error before anything else. */
  private void skipLoopHints() {
    int at = in.position();
    while (true) {
      if (in.token(at).isDirective() && LOOP_HINT.matcher(in.token(at).text()).matches()) {
        at++;
      } else if (in.dialect().isAttribute(in.token(at).text())) {
        at = in.after(at + 1);
      } else if (in.token(at).is("[")) {
        at = in.after(at);
      } else {
        break;
      }
    }
    if (LOOPS.contains(in.token(at).text())) {
      in.moveTo(at);
    }
  }

  private Node simpleStatement() {
    if (declarations().startsHere()) {
      return declarations().member();
    }
    int from = in.position();
    Node expression = expressions().expression();
    return in.node(NodeKind.EVALUATION, from, in.expect(";"), expression);
  }

  private Node body() {
    in.require(!in.peek(0).isDirective() || LOOP_HINT.matcher(in.text()).matches());
    return in.nested(this::statement);
  }

  private Node condition() {
    in.expect("(");
    Node condition = expressions().expression();
    in.expect(")");
    return condition;
  }

  private Node ifStatement(int keyword) {
    in.accept("constexpr");
    List<Node> parts = new ArrayList<>(List.of(condition(), body()));
    if (in.accept("else")) {
      parts.add(body());
    }
    return in.node(NodeKind.IF, keyword, keyword, parts);
  }

  private Node forStatement(int from, int keyword) {
    in.expect("(");
    Node start = in.at(";") ? in.leaf(NodeKind.EMPTY) : simpleStatement();
    return in.node(NodeKind.FOR, from, keyword, start, clause(";"), clause(")"), body());
  }

  private Node clause(String end) {
    int from = in.position();
    Node clause = in.at(end) ? in.node(NodeKind.NOTHING, from, from) : expressions().expression();
    in.expect(end);
    return clause;
  }

  private Node doStatement(int from, int keyword) {
    Node body = body();
    in.expect("while");
    Node condition = condition();
    in.expect(";");
    return in.node(NodeKind.DO, from, keyword, body, condition);
  }

  private Node caseValue() {
    return expressions().conditional();
  }

  private Node labeled() {
    in.expect(":");
    return in.nested(this::statement);
  }

  private Node jump(int keyword) {
    in.next();
    if (in.token(keyword).is("goto")) {
      in.next();
    }
    in.expect(";");
    return in.node(NodeKind.JUMP, keyword, keyword);
  }

  private Node returnStatement(int keyword) {
    List<Node> value = in.at(";") ? List.of() : List.of(expressions().expression());
    in.expect(";");
    return in.node(NodeKind.RETURN, keyword, keyword, value);
  }
}
