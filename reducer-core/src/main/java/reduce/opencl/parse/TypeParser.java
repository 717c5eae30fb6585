package reduce.opencl.parse;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import reduce.opencl.syntax.Dialect;
import reduce.opencl.syntax.Keywords;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;
import reduce.opencl.syntax.Token;

/** Reads the two halves of a declaration: its specifiers, and a declarator. */
record TypeParser(Parser parser, Cursor in) {
  private static final Set<String> POINTERS = Keywords.words("* & && ^");
  private static final Set<String> TYPE_OF = Keywords.words("decltype typeof __typeof__ __typeof");

  boolean startsAt(int position) {
    String word = in.token(position).text();
    if (in.dialect().isType(word) || in.dialect().isTag(word) || isAnnotation(position)) {
      return true;
    }
    String last = in.token(parser.names().lastWord(position)).text();
    return TYPE_OF.contains(word) || word.equals("typename") || in.namesType(last).orElse(false);
  }

  Node type() {
    int from = in.position();
    return in.node(NodeKind.TYPE, from, from, specifiers(), declarator(false));
  }

  Node specifiers() {
    int from = in.position();
    List<Node> parts = new ArrayList<>();
    boolean typed = false;
    while (true) {
      if (!typed && opensInterface()) {
        parts.add(interfaceBlock(in.next()));
        return in.node(NodeKind.SPECIFIERS, from, from, parts);
      } else if (isAnnotation(in.position()) || (!typed && opensHlslAttribute())) {
        parts.add(annotation());
      } else if (isMacroQualifier(typed)) {
        parts.add(in.leaf(NodeKind.QUALIFIER));
      } else if (!typed && (in.peek(0).isWord() || in.at("::")) && !isSpecialMember()) {
        parts.add(in.dialect().isTag(in.text()) ? tagged(in.next()) : typeName());
        typed = true;
      } else {
        return in.node(NodeKind.SPECIFIERS, from, from, parts);
      }
    }
  }

  private boolean opensHlslAttribute() {
    return in.dialect() == Dialect.HLSL && in.at("[");
  }

  private boolean opensInterface() {
    return in.dialect().opensInterface(in.text())
        && in.isName(in.position() + 1)
        && (in.peek(2).is("{") || (in.peek(2).is(":") && in.text().endsWith("buffer")));
  }

  /** A shader's block of inputs or outputs counts as a record. */
  private Node interfaceBlock(int keyword) {
    Node name = in.leaf(NodeKind.DECLARED);
    while (!in.at("{")) {
      in.require(!in.at(";"));
      in.next();
    }
    return in.node(NodeKind.RECORD, keyword, keyword, name, members());
  }

  private Node members() {
    int brace = in.position();
    return in.node(NodeKind.MEMBERS, brace, brace, parser.braced(parser.declarations()::member));
  }

  private boolean isAnnotation(int position) {
    String word = in.token(position).text();
    return in.dialect().isQualifier(word)
        || in.dialect().isAttribute(word)
        || (word.equals("[") && in.token(position + 1).is("["));
  }

  private Node annotation() {
    if (in.dialect().isQualifier(in.text())) {
      int word = in.next();
      if (in.token(word).is("extern") && in.peek(0).sort() == Token.Sort.QUOTED) {
        in.next();
      }
      return in.node(NodeKind.QUALIFIER, word, word);
    }
    int from = in.at("[") ? in.position() : in.next();
    return in.node(NodeKind.ATTRIBUTE, from, from, in.mentionsUpTo(in.after(in.position())));
  }

  /** Whether a name must be a macro, like the first of {@code INLINE my_type f()}. */
  private boolean isMacroQualifier(boolean typed) {
    if (!in.isName(in.position()) || !in.peek(1).isWord() || in.at("operator")) {
      return false;
    }
    if (typed) {
      return !in.dialect().isAttribute(in.peek(1).text());
    }
    int next = in.position() + 1;
    while (in.dialect().isQualifier(in.token(next).text())) {
      next++;
    }
    return !startsAt(in.position())
        && (in.dialect().isType(in.token(next).text())
            || in.dialect().isTag(in.token(next).text())
            || (in.isName(next) && startsDeclarator(next + 1)));
  }

  private boolean startsDeclarator(int position) {
    return in.isName(position)
        || in.token(in.token(position).is("(") ? position + 1 : position).is("*");
  }

  /** Whether a constructor or a conversion starts here, which have no type before their name. */
  private boolean isSpecialMember() {
    int last = parser.names().lastWord(in.position());
    if (in.token(last).is("operator") || in.token(last).is("~")) {
      return true;
    }
    return in.namesType(in.token(last).text()).orElse(false)
        && in.token(last + 1).is("(")
        && !POINTERS.contains(in.token(last + 2).text());
  }

  private Node typeName() {
    int from = in.position();
    if (TYPE_OF.contains(in.text())) {
      return in.node(NodeKind.TYPE_NAME, from, in.next(), in.mentionsUpTo(in.after(in.position())));
    }
    if (!Keywords.isIntegerWord(in.text())) {
      in.require(in.atTypeOrName());
      return parser.names().name(NodeKind.TYPE_NAME);
    }
    while (Keywords.isIntegerWord(in.text())) {
      in.next();
    }
    return in.node(NodeKind.TYPE_NAME, from, from);
  }

  private Node tagged(int keyword) {
    boolean isEnum = in.token(keyword).is("enum");
    List<Node> parts = new ArrayList<>();
    if (isEnum) {
      in.accept("class");
    }
    while (isAnnotation(in.position())) {
      parts.add(annotation());
    }
    if (in.isName(in.position())) {
      Token next = in.token(parser.names().afterWord(in.position()));
      boolean declares = next.is("{") || next.is(":") || next.is(";");
      if (in.namesType(in.text()).isEmpty()) {
        in.declare(in.text(), true);
      }
      parts.add(parser.names().name(declares ? NodeKind.DECLARED : NodeKind.TYPE_NAME));
    }
    if (in.at(":")) {
      parts.add(bases(this::base));
    }
    if (in.at("{") && isEnum) {
      parts.addAll(in.list(NodeKind.ENUM, "}", this::enumerator).children());
    } else if (in.at("{")) {
      parts.add(members());
    }
    return in.node(isEnum ? NodeKind.ENUM : NodeKind.RECORD, keyword, keyword, parts);
  }

  Node bases(Supplier<Node> base) {
    int colon = in.next();
    List<Node> bases = new ArrayList<>();
    do {
      bases.add(base.get());
    } while (in.accept(","));
    return in.node(NodeKind.BASES, colon, colon, bases);
  }

  private Node base() {
    int from = in.position();
    if (Keywords.isAccessLabel(in.text())) {
      in.next();
    }
    return in.node(
        NodeKind.TYPE, from, from, specifiers(), in.node(NodeKind.DECLARATOR, from, from));
  }

  private Node enumerator() {
    in.require(in.isName(in.position()));
    Node name = in.leaf(NodeKind.DECLARED);
    List<Node> parts = in.at("=") ? List.of(name, initializer(false)) : List.of(name);
    return in.node(NodeKind.ENUMERATOR, name.from(), name.from(), parts);
  }

  /** A declarator, which need not have a name. An alias has a type for its initializer. */
  Node declarator(boolean isAlias) {
    int from = in.position();
    List<Node> parts = new ArrayList<>();
    while (POINTERS.contains(in.text()) || isAnnotation(in.position())) {
      parts.add(isAnnotation(in.position()) ? annotation() : in.leaf(NodeKind.POINTER));
    }
    int anchor = in.position();
    boolean named = in.isName(anchor) || in.at("~");
    if (named) {
      parts.add(parser.names().name(NodeKind.DECLARED));
    } else if (in.at("(") && POINTERS.contains(in.peek(1).text())) {
      in.next();
      parts.add(in.nested(() -> declarator(false)));
      in.expect(")");
    }
    addSuffixes(parts);
    boolean isFunction = parts.stream().anyMatch(part -> part.is(NodeKind.PARAMETERS));
    if (in.at("=") || (named && !isFunction && (in.at(":") || in.at("(") || in.at("{")))) {
      parts.add(initializer(isAlias));
    }
    return in.node(NodeKind.DECLARATOR, from, anchor, parts);
  }

  private void addSuffixes(List<Node> parts) {
    while (true) {
      if (isAnnotation(in.position())) {
        parts.add(annotation());
      } else if (in.at("[")) {
        parts.add(in.list(NodeKind.DIMENSION, "]", parser.expressions()::assignment));
      } else if (in.at("(") && opensParameters()) {
        parts.add(parameters());
      } else if (in.accept("->")) {
        parts.add(in.nested(this::type));
      } else {
        return;
      }
    }
  }

  /** Tells {@code T f(int)} from {@code T x(1)}. */
  private boolean opensParameters() {
    int first = in.position() + 1;
    Token second = in.token(parser.names().afterWord(parser.names().lastWord(first)));
    return in.token(first).is(")")
        || startsAt(first)
        || (in.isName(first) && second.isWord())
        || (in.isName(first) && (second.is("*") || second.is("&")) && isUndeclared(first))
        || in.token(in.after(in.position())).is("{");
  }

  private boolean isUndeclared(int position) {
    return in.namesType(in.token(position).text()).isEmpty();
  }

  Node parameters() {
    return in.list(NodeKind.PARAMETERS, ")", this::parameter);
  }

  private Node parameter() {
    if (in.at("...")) {
      return in.leaf(NodeKind.QUALIFIER);
    }
    Node specifiers = specifiers();
    in.require(specifiers.length() > 0);
    Node declarator = declarator(false);
    return in.node(
        NodeKind.PARAMETER, specifiers.from(), declarator.anchor(), specifiers, declarator);
  }

  private Node initializer(boolean isAlias) {
    int from = in.position();
    if (in.at("(")) {
      return in.node(NodeKind.INITIALIZER, from, from, parser.expressions().arguments());
    }
    if (!in.at("{")) {
      in.next();
    }
    Node value = isAlias ? in.nested(this::type) : parser.expressions().assignment();
    return in.node(NodeKind.INITIALIZER, from, from, value);
  }
}
