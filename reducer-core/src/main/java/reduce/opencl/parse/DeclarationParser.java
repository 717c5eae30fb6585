package reduce.opencl.parse;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import reduce.opencl.syntax.Declarations;
import reduce.opencl.syntax.Dialect;
import reduce.opencl.syntax.Keywords;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;

/** Reads what can stand at file scope or in a record: declarations, functions and namespaces. */
record DeclarationParser(Parser parser, Cursor in) {
  private static final Set<String> OPENING_WORDS =
      Keywords.words("using template static_assert _Static_assert");

  private static final Set<String> AFTER_DECLARED_NAME = Keywords.words("= ; , [");

  /** Whether the statement that starts here is for {@link #member} to read. */
  boolean startsHere() {
    if (in.peek(0).isDirective() || OPENING_WORDS.contains(in.text())) {
      return true;
    }
    if (in.atCppPrefix()) {
      return false;
    }
    int next = parser.names().afterWord(parser.names().lastWord(in.position()));
    if (parser.types().startsAt(in.position())) {
      // In C++, `T(x).f()` is an expression.
      return !in.isName(in.position())
          || !in.token(next).is("(")
          || in.token(next + 1).is("*")
          || in.token(next + 1).is("^");
    }
    // A type from a header that was not read.
    return in.isName(in.position())
        && (in.token(next).isWord()
            || (in.namesType(in.text()).isEmpty()
                && (in.token(next).is("*") || (in.dialect().isCpp() && in.token(next).is("&")))
                && in.isName(next + 1)
                && AFTER_DECLARED_NAME.contains(in.token(next + 2).text())));
  }

  Node member() {
    int from = in.position();
    if (in.peek(0).isDirective()) {
      return in.leaf(NodeKind.DIRECTIVE);
    }
    if (Keywords.isAccessLabel(in.text()) && in.peek(1).is(":")) {
      in.moveTo(from + 2);
      return in.node(NodeKind.DIRECTIVE, from, from);
    }
    if (in.at("namespace") || (in.at("extern") && in.peek(2).is("{"))) {
      return namespace(in.next());
    }
    if (in.at("static_assert") || in.at("_Static_assert") || isUsingDirective()) {
      return directive(in.next());
    }
    return in.at(";") ? in.leaf(NodeKind.EMPTY) : declaration();
  }

  private boolean isUsingDirective() {
    return in.at("using") && !in.peek(2).is("=");
  }

  private Node directive(int keyword) {
    List<Node> mentions = new ArrayList<>();
    in.accept("namespace");
    while (!in.accept(";")) {
      in.require(!in.at("}"));
      mentions.addAll(in.mentionsUpTo(in.after(in.position())));
    }
    return in.node(NodeKind.DIRECTIVE, keyword, keyword, mentions);
  }

  private Node namespace(int from) {
    List<Node> parts = new ArrayList<>();
    if (in.peek(0).isWord()) {
      parts.add(parser.names().name(NodeKind.DECLARED));
    } else if (!in.at("{")) {
      in.next();
    }
    int brace = in.position();
    parts.addAll(parser.braced(this::member));
    return in.node(NodeKind.NAMESPACE, from, brace, parts);
  }

  private Node declaration() {
    int from = in.position();
    List<Node> parts = new ArrayList<>();
    while (in.at("template") && in.peek(1).is("<")) {
      parts.add(templateHead(in.next()));
    }
    boolean isTemplate = !parts.isEmpty();
    if (isTemplate && in.dialect().isTag(in.text())) {
      in.declareTemplate(in.peek(1).text());
    }
    boolean isAlias = in.at("using");
    Node specifiers =
        isAlias
            ? in.node(
                NodeKind.SPECIFIERS, in.position(), in.position(), in.leaf(NodeKind.QUALIFIER))
            : parser.types().specifiers();
    parts.add(specifiers);
    if (!in.at(";")
        && specifiers.child(NodeKind.RECORD).filter(this::isConstantBuffer).isPresent()) {
      return in.node(NodeKind.DECLARATION, from, in.position() - 1, parts);
    }
    boolean declaresTypes = isAlias || Declarations.hasQualifier(specifiers, "typedef");
    while (!in.at(";")) {
      Node declarator = parser.types().declarator(isAlias);
      parts.add(declarator);
      Node name = Declarations.name(declarator).orElseThrow(Cursor.Mismatch::new);
      boolean isFunction = declarator.child(NodeKind.PARAMETERS).isPresent();
      if (specifiers.child(NodeKind.TYPE_NAME).isPresent() || !isFunction) {
        in.declare(name.text(), declaresTypes);
      }
      if (isTemplate) {
        in.declareTemplate(name.text());
      }
      if (isFunction && (in.at("{") || in.at(":"))) {
        return function(from, name, parts);
      }
      in.require(in.at(";") || (in.accept(",") && !in.at(";")));
    }
    return in.node(NodeKind.DECLARATION, from, in.next(), parts);
  }

  /** HLSL needs no semicolon after one. */
  private boolean isConstantBuffer(Node record) {
    return in.dialect() == Dialect.HLSL && in.dialect().opensInterface(record.text());
  }

  private Node function(int from, Node name, List<Node> parts) {
    Node declarator = parts.get(parts.size() - 1);
    if (in.at(":")) {
      parts.add(parser.types().bases(parser.expressions()::memberInitialiser));
    }
    parts.add(
        in.scoped(
            () -> {
              declarator.walk(NodeKind.DECLARED).skip(1).forEach(p -> in.declare(p.text(), false));
              return parser.block();
            }));
    return in.node(NodeKind.FUNCTION, from, name.anchor(), parts);
  }

  private Node templateHead(int keyword) {
    Node list = in.list(NodeKind.TEMPLATE_HEAD, ">", this::templateParameter);
    return in.node(NodeKind.TEMPLATE_HEAD, keyword, list.anchor(), list.children());
  }

  private Node templateParameter() {
    int from = in.position();
    boolean isType = in.at("typename") || in.at("class");
    Node specifiers =
        isType
            ? in.node(NodeKind.SPECIFIERS, from, from, in.leaf(NodeKind.QUALIFIER))
            : parser.types().specifiers();
    int start = in.position();
    List<Node> parts = new ArrayList<>();
    in.accept("...");
    if (in.isName(in.position())) {
      in.declare(in.text(), isType);
      parts.add(in.leaf(NodeKind.DECLARED));
    }
    if (in.at("=")) {
      int sign = in.next();
      Node value = isType ? parser.types().type() : parser.expressions().templateArgument();
      parts.add(in.node(NodeKind.INITIALIZER, sign, sign, value));
    }
    Node declarator = in.node(NodeKind.DECLARATOR, start, start, parts);
    return in.node(NodeKind.PARAMETER, from, start, specifiers, declarator);
  }
}
