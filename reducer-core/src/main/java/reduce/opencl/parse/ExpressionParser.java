package reduce.opencl.parse;

import java.util.List;
import java.util.Set;
import reduce.opencl.syntax.Keywords;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;
import reduce.opencl.syntax.Precedence;
import reduce.opencl.syntax.Token;

/** Reads expressions, by precedence climbing. */
record ExpressionParser(Parser parser, Cursor in) {
  private static final Set<String> PREFIXES = Keywords.words("+ - ! ~ * & ++ --");
  private static final Set<String> SIZE_OF =
      Keywords.words("sizeof vec_step alignof _Alignof __alignof__");
  private static final Set<String> NAMED_CASTS =
      Keywords.words("static_cast reinterpret_cast const_cast addrspace_cast");
  private static final Set<String> CONSTANTS = Keywords.words("true false nullptr NULL");

  Node expression() {
    return binary(Precedence.COMMA);
  }

  Node assignment() {
    return binary(Precedence.ASSIGNMENT);
  }

  Node conditional() {
    return binary(Precedence.CONDITIONAL);
  }

  Node templateArgument() {
    return binary(Precedence.COMPARISON + 1);
  }

  /** What follows the colon of a constructor. In {@code : x{} {}}, the second brace is the body. */
  Node memberInitialiser() {
    Node member = assignment();
    Token afterBraces = in.token(in.after(in.position()));
    return in.at("{") && member.is(NodeKind.NAME) && (afterBraces.is(",") || afterBraces.is("{"))
        ? in.node(NodeKind.CALL, member.from(), in.position(), member, list())
        : member;
  }

  Node arguments() {
    // Macros and some builtins take a type for an argument.
    return in.list(
        NodeKind.ARGUMENTS, ")", () -> isLoneType() ? parser.types().type() : assignment());
  }

  private boolean isLoneType() {
    return parser.types().startsAt(in.position()) && (in.peek(1).is(",") || in.peek(1).is(")"));
  }

  private Node binary(int loosest) {
    Node left = in.nested(this::prefix);
    while (Precedence.ofOperator(in.text()) >= loosest) {
      int precedence = Precedence.ofOperator(in.text());
      int operator = in.next();
      if (precedence == Precedence.CONDITIONAL) {
        Node then = in.nested(this::expression);
        in.expect(":");
        Node otherwise = in.nested(this::conditional);
        left = in.node(NodeKind.CONDITIONAL, left.from(), operator, left, then, otherwise);
      } else if (precedence == Precedence.ASSIGNMENT) {
        left =
            in.node(NodeKind.ASSIGNMENT, left.from(), operator, left, in.nested(this::assignment));
      } else {
        left = in.node(NodeKind.BINARY, left.from(), operator, left, binary(precedence + 1));
      }
    }
    return left;
  }

  private Node prefix() {
    int from = in.position();
    if (PREFIXES.contains(in.text()) || in.atCppPrefix()) {
      return in.node(NodeKind.PREFIX, from, in.next(), in.nested(this::prefix));
    }
    if (SIZE_OF.contains(in.text())) {
      in.next();
      return in.node(
          NodeKind.SIZEOF, from, from, opensCast() ? castType() : in.nested(this::prefix));
    }
    if (!opensCast()) {
      return postfix(primary());
    }
    Node type = castType();
    if (in.at("{") || (in.at("(") && !opensCast() && opensVectorLiteral(type))) {
      return postfix(in.node(NodeKind.CAST, from, from, type, in.at("{") ? list() : arguments()));
    }
    return in.node(NodeKind.CAST, from, from, type, in.nested(this::prefix));
  }

  private boolean opensCast() {
    if (!in.at("(")) {
      return false;
    }
    int first = in.position() + 1;
    int closer = in.after(in.position()) - 1;
    if (parser.types().startsAt(first)) {
      // In C++, `(T(x) + 1)` is no cast.
      int next = parser.names().afterWord(parser.names().lastWord(first));
      return !in.token(next).is("(")
          || in.dialect().isAttribute(in.token(first).text())
          || in.token(first).text().contains("typeof")
          || in.token(next + 1).is("*")
          || in.token(next + 1).is("^");
    }
    // A type from a header that was not read.
    Token following = in.token(closer + 1);
    boolean precedesOperand = following.isWord() || following.sort() == Token.Sort.NUMBER;
    return in.isName(first)
        && (in.token(first + 1).isWord()
            || in.token(closer - 1).is("*")
            || (closer == first + 1 && precedesOperand));
  }

  private boolean opensVectorLiteral(Node type) {
    int end = in.after(in.position());
    for (int at = in.position() + 1; at < end; at = in.after(at)) {
      if (in.token(at).is(",")) {
        return true;
      }
    }
    return type.length() == 1 && Keywords.isVector(type.text());
  }

  private Node castType() {
    in.expect("(");
    Node type = parser.types().type();
    in.expect(")");
    return type;
  }

  private Node postfix(Node primary) {
    Node left = primary;
    int from = left.from();
    while (true) {
      int operator = in.position();
      switch (in.text()) {
        case "(" -> left = in.node(NodeKind.CALL, from, operator, left, arguments());
        case "[" -> left = in.node(NodeKind.INDEX, from, operator, left, bracketed("]"));
        case "++", "--" -> left = in.node(NodeKind.POSTFIX, from, in.next(), left);
        case ".", "->" -> left = member(left);
        default -> {
          return left;
        }
      }
    }
  }

  private Node member(Node object) {
    in.next();
    in.accept("template");
    in.require(in.peek(0).isWord());
    int name = in.next();
    return parser.names().hasTemplateArguments(name)
        ? in.node(NodeKind.MEMBER, object.from(), name, object, parser.names().templateArguments())
        : in.node(NodeKind.MEMBER, object.from(), name, object);
  }

  private Node bracketed(String closer) {
    in.next();
    Node inner = expression();
    in.expect(closer);
    return inner;
  }

  private Node primary() {
    int from = in.position();
    Token.Sort sort = in.peek(0).sort();
    if (sort == Token.Sort.NUMBER || sort == Token.Sort.QUOTED || CONSTANTS.contains(in.text())) {
      do {
        in.next();
      } while (in.peek(0).sort() == Token.Sort.QUOTED);
      return in.node(NodeKind.LITERAL, from, from);
    }
    return switch (in.text()) {
      case "(" -> in.node(NodeKind.PARENTHESES, from, from, bracketed(")"));
      case "{" -> opensStatements() ? parser.block() : list();
      case "^", "[" -> lambda();
      default -> NAMED_CASTS.contains(in.text()) ? namedCast(in.next()) : name();
    };
  }

  /** Whether this is the brace of a statement expression, {@code ({ x; })}. */
  private boolean opensStatements() {
    return in.peek(-1).is("(") && in.token(in.after(in.position()) - 2).is(";");
  }

  private Node name() {
    in.require(in.atTypeOrName());
    boolean isType = parser.types().startsAt(in.position());
    Node name = parser.names().name(NodeKind.NAME);
    return isType && in.at("{")
        ? in.node(NodeKind.CALL, name.from(), in.position(), name, list())
        : name;
  }

  private Node namedCast(int keyword) {
    in.expect("<");
    Node type = parser.types().type();
    in.expect(">");
    in.require(in.at("("));
    return in.node(NodeKind.CAST, keyword, keyword, type, bracketed(")"));
  }

  private Node list() {
    return in.list(NodeKind.LIST, "}", this::listItem);
  }

  private Node listItem() {
    int from = in.position();
    int end = from;
    while (in.token(end).is(".") || in.token(end).is("[")) {
      end = in.token(end).is(".") ? end + 2 : in.after(end);
    }
    if (end == from || !in.token(end).is("=")) {
      return assignment();
    }
    List<Node> parts = in.mentionsUpTo(end);
    int sign = in.next();
    parts.add(assignment());
    return in.node(NodeKind.DESIGNATED, from, sign, parts);
  }

  private Node lambda() {
    int from = in.position();
    List<Node> parts = in.mentionsUpTo(in.after(from));
    if (parser.types().startsAt(in.position())) {
      parts.add(parser.types().specifiers());
    }
    if (in.at("(")) {
      parts.add(parser.types().parameters());
    }
    in.accept("mutable");
    if (in.accept("->")) {
      parts.add(parser.types().type());
    }
    parts.add(parser.block());
    return in.node(NodeKind.LAMBDA, from, from, parts);
  }
}
