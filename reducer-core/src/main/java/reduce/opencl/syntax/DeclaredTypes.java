package reduce.opencl.syntax;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Works out the types that declarations give. */
final class DeclaredTypes {
  /** A type with more layers than this is left unknown, so that no stack overflows. */
  private static final int MAX_LAYERS = 16;

  private DeclaredTypes() {}

  static Type of(Node node) {
    return switch (node.kind()) {
      case DECLARED -> ofDeclared(node);
      case PARAMETER, TYPE -> node.last().type();
      case DECLARATOR -> ofDeclarator(node);
      case SPECIFIERS -> ofSpecifiers(node);
      case TYPE_NAME -> ofName(node);
      case RECORD -> ofRecord(node);
      case ENUM -> Type.INT;
      default -> Type.UNKNOWN;
    };
  }

  private static Type ofDeclared(Node name) {
    Node declarator = Declarations.declarator(name);
    if (!declarator.is(NodeKind.DECLARATOR)) {
      return declarator.is(NodeKind.ENUMERATOR) ? Type.INT : declarator.type();
    }
    Optional<Node> value = Declarations.value(name);
    if (Declarations.isDeclared(name, "using")) {
      return value.map(Node::type).orElse(Type.UNKNOWN);
    }
    Type type = declarator.type();
    return type.name().equals("auto")
        ? value.map(initial -> initial.type().value()).orElse(Type.UNKNOWN)
        : type;
  }

  private static Type ofDeclarator(Node declarator) {
    Type type = wrap(Declarations.specifiers(declarator.parent()).type(), declarator);
    long layers = Stream.iterate(type, Objects::nonNull, Type::inner).count();
    return layers > MAX_LAYERS ? Type.UNKNOWN : type;
  }

  private static Type wrap(Type base, Node declarator) {
    if (declarator.children().size() > MAX_LAYERS) {
      return Type.UNKNOWN;
    }
    Type type = base;
    Deque<Type.Shape> suffixes = new ArrayDeque<>();
    for (Node part : declarator.children()) {
      if (part.is(NodeKind.POINTER, "*")) {
        type = type.within(Type.Shape.POINTER);
      } else if (part.is(NodeKind.DIMENSION) || part.is(NodeKind.PARAMETERS)) {
        suffixes.push(part.is(NodeKind.DIMENSION) ? Type.Shape.ARRAY : Type.Shape.FUNCTION);
      } else if (part.is(NodeKind.ATTRIBUTE) && makesVector(part)) {
        type = Type.UNKNOWN;
      }
    }
    for (Type.Shape suffix : suffixes) {
      type = type.within(suffix);
    }
    Optional<Node> inner = declarator.child(NodeKind.DECLARATOR);
    return inner.isPresent() ? wrap(type, inner.get()) : type;
  }

  private static boolean makesVector(Node attribute) {
    return attribute.children().stream().anyMatch(word -> word.text().contains("vector_"));
  }

  private static Type ofSpecifiers(Node specifiers) {
    if (specifiers.children(NodeKind.ATTRIBUTE).anyMatch(DeclaredTypes::makesVector)) {
      return Type.UNKNOWN;
    }
    Type type = Declarations.baseType(specifiers).map(Node::type).orElse(Type.UNKNOWN);
    for (Node qualifier : specifiers.children(NodeKind.QUALIFIER).toList()) {
      String word = Keywords.plain(qualifier.text());
      if (word.equals("pipe")) {
        return Type.of(Type.Shape.OPAQUE, specifiers.spelling());
      } else if (Keywords.isAccess(word)) {
        type = type.called(word + " " + type.name());
      } else if (Keywords.isAddressSpace(word) && !word.equals("generic")) {
        type = type.in(word);
      }
    }
    return type;
  }

  private static Type ofName(Node name) {
    if (Keywords.isIntegerWord(name.text())) {
      Set<String> words = name.tokens().stream().map(Token::text).collect(toSet());
      String width =
          Stream.of("char", "short", "long").filter(words::contains).findFirst().orElse("int");
      return Type.named(words.contains("unsigned") ? "u" + width : width);
    }
    Optional<Symbol> symbol = name.symbol();
    if (symbol.isEmpty()) {
      return Type.named(name.spelling());
    }
    boolean isDependent =
        name.walk(NodeKind.TYPE_NAME)
            .flatMap(part -> part.symbol().stream())
            .anyMatch(part -> part.is(Symbol.Role.TEMPLATE_PARAMETER));
    Type type = isDependent ? Type.UNKNOWN : symbol.get().type();
    return type.is(Type.Shape.RECORD) || !type.isKnown() ? type.called(name.spelling()) : type;
  }

  private static Type ofRecord(Node record) {
    Optional<Node> tag = record.child(NodeKind.DECLARED).or(() -> record.child(NodeKind.TYPE_NAME));
    String name = tag.map(named -> record.text() + " " + named.text()).orElse("");
    return new Type(Type.Shape.RECORD, name, "", null, record);
  }
}
