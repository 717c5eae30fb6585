package reduce.opencl.syntax;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the parts of declarations in the tree. */
public final class Declarations {
  private Declarations() {}

  /** The name that a declarator declares. */
  public static Optional<Node> name(Node declarator) {
    return declarator
        .child(NodeKind.DECLARED)
        .or(() -> declarator.child(NodeKind.DECLARATOR).flatMap(Declarations::name));
  }

  /** The symbol that a declarator declares. */
  public static Optional<Symbol> symbol(Node declarator) {
    return name(declarator).flatMap(Node::symbol);
  }

  /** The outermost declarator around a declared name, or else its enumerator or record. */
  public static Node declarator(Node name) {
    Node declarator = name.parent();
    while (declarator.parent().is(NodeKind.DECLARATOR)) {
      declarator = declarator.parent();
    }
    return declarator;
  }

  /** The declaration, function or parameter that a declared name belongs to. */
  public static Node owner(Node name) {
    Node owner = declarator(name).parent();
    while (owner.is(NodeKind.SPECIFIERS) || owner.is(NodeKind.ENUM)) {
      owner = owner.parent();
    }
    return owner;
  }

  public static Node specifiers(Node owner) {
    return owner.child(NodeKind.SPECIFIERS).orElseThrow();
  }

  public static boolean hasSeveralDeclarators(Node declaration) {
    return declaration.children(NodeKind.DECLARATOR).skip(1).findAny().isPresent();
  }

  /** The type name, record or enum among specifiers. */
  public static Optional<Node> baseType(Node specifiers) {
    return specifiers.children().stream()
        .filter(part -> !part.is(NodeKind.QUALIFIER) && !part.is(NodeKind.ATTRIBUTE))
        .findFirst();
  }

  public static boolean hasQualifier(Node parent, String plain) {
    return qualifiers(parent, Set.of(plain)).findAny().isPresent();
  }

  public static Stream<Node> qualifiers(Node parent, Set<String> plain) {
    return parent
        .children(NodeKind.QUALIFIER)
        .filter(q -> plain.contains(Keywords.plain(q.text())));
  }

  /** Whether the declaration of a name has a qualifier among its specifiers. */
  public static boolean isDeclared(Node name, String plain) {
    return owner(name).child(NodeKind.SPECIFIERS).filter(s -> hasQualifier(s, plain)).isPresent();
  }

  /** What a declared name is initialised with. */
  public static Optional<Node> value(Node name) {
    return declarator(name).child(NodeKind.INITIALIZER).map(Node::last);
  }

  /** Whether a function's name is that of a constructor, a destructor or an operator. */
  public static boolean isSpecialMember(Node name) {
    return name.text().equals("operator") || baseType(specifiers(owner(name))).isEmpty();
  }

  /** The names of the values that a record holds, in order. */
  public static List<Node> fields(Node record) {
    return record
        .children(NodeKind.MEMBERS)
        .flatMap(members -> members.children(NodeKind.DECLARATION))
        .flatMap(declaration -> declaration.children(NodeKind.DECLARATOR))
        .flatMap(declarator -> name(declarator).stream())
        .filter(name -> name.symbol().filter(s -> s.is(Symbol.Role.FIELD)).isPresent())
        .toList();
  }

  /** The symbols that a declaration, function or parameter itself introduces. */
  public static Stream<Symbol> symbols(Node owner) {
    Stream<Node> tags =
        owner
            .children(NodeKind.SPECIFIERS)
            .flatMap(specifiers -> baseType(specifiers).stream())
            .flatMap(type -> Stream.concat(Stream.of(type), type.children(NodeKind.ENUMERATOR)))
            .flatMap(part -> part.children(NodeKind.DECLARED));
    return Stream.concat(tags, owner.children(NodeKind.DECLARATOR).flatMap(d -> name(d).stream()))
        .flatMap(name -> name.symbol().stream());
  }

  public static boolean isAccessLabel(Node member) {
    return member.is(NodeKind.DIRECTIVE) && member.token(member.to() - 1).is(":");
  }

  /** Whether a declaration stands outside every function. */
  public static boolean isOutermost(Node declaration) {
    return declaration.parent().is(NodeKind.FILE) || declaration.parent().is(NodeKind.NAMESPACE);
  }
}
