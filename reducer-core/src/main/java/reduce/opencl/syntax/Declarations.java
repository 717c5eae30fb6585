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
        .child(Kind.DECLARED)
        .or(() -> declarator.child(Kind.DECLARATOR).flatMap(Declarations::name));
  }

  /** The symbol that a declarator declares. */
  public static Optional<Symbol> symbol(Node declarator) {
    return name(declarator).flatMap(Node::symbol);
  }

  /** The outermost declarator around a declared name, or else its enumerator or record. */
  public static Node declarator(Node name) {
    Node declarator = name.parent();
    while (declarator.parent().is(Kind.DECLARATOR)) {
      declarator = declarator.parent();
    }
    return declarator;
  }

  /** The declaration, function or parameter that a declared name belongs to. */
  public static Node owner(Node name) {
    Node owner = declarator(name).parent();
    while (owner.is(Kind.SPECIFIERS) || owner.is(Kind.ENUM)) {
      owner = owner.parent();
    }
    return owner;
  }

  public static Node specifiers(Node owner) {
    return owner.child(Kind.SPECIFIERS).orElseThrow();
  }

  public static boolean hasSeveralDeclarators(Node declaration) {
    return declaration.children(Kind.DECLARATOR).skip(1).findAny().isPresent();
  }

  /** The type name, record or enum among specifiers. */
  public static Optional<Node> baseType(Node specifiers) {
    return specifiers.children().stream()
        .filter(part -> !part.is(Kind.QUALIFIER) && !part.is(Kind.ATTRIBUTE))
        .findFirst();
  }

  public static boolean hasQualifier(Node parent, String plain) {
    return qualifiers(parent, Set.of(plain)).findAny().isPresent();
  }

  public static Stream<Node> qualifiers(Node parent, Set<String> plain) {
    return parent.children(Kind.QUALIFIER).filter(q -> plain.contains(Keywords.plain(q.text())));
  }

  /** Whether the declaration of a name has a qualifier among its specifiers. */
  public static boolean isDeclared(Node name, String plain) {
    return owner(name).child(Kind.SPECIFIERS).filter(s -> hasQualifier(s, plain)).isPresent();
  }

  /** What a declared name is initialised with. */
  public static Optional<Node> value(Node name) {
    return declarator(name).child(Kind.INITIALIZER).map(Node::last);
  }

  /** Whether a function's name is that of a constructor, a destructor or an operator. */
  public static boolean isSpecialMember(Node name) {
    return name.text().equals("operator") || baseType(specifiers(owner(name))).isEmpty();
  }

  /** The names of the values that a record holds, in order. */
  public static List<Node> fields(Node record) {
    return record
        .children(Kind.MEMBERS)
        .flatMap(members -> members.children(Kind.DECLARATION))
        .flatMap(declaration -> declaration.children(Kind.DECLARATOR))
        .flatMap(declarator -> name(declarator).stream())
        .filter(name -> name.symbol().filter(s -> s.is(Symbol.Role.FIELD)).isPresent())
        .toList();
  }

  /** The symbols that a declaration, function or parameter itself introduces. */
  public static Stream<Symbol> symbols(Node owner) {
    Stream<Node> tags =
        owner
            .children(Kind.SPECIFIERS)
            .flatMap(specifiers -> baseType(specifiers).stream())
            .flatMap(type -> Stream.concat(Stream.of(type), type.children(Kind.ENUMERATOR)))
            .flatMap(part -> part.children(Kind.DECLARED));
    return Stream.concat(tags, owner.children(Kind.DECLARATOR).flatMap(d -> name(d).stream()))
        .flatMap(name -> name.symbol().stream());
  }

  public static boolean isAccessLabel(Node member) {
    return member.is(Kind.DIRECTIVE) && member.token(member.to() - 1).is(":");
  }

  /** Whether a declaration stands outside every function. */
  public static boolean isOutermost(Node declaration) {
    return declaration.parent().is(Kind.FILE) || declaration.parent().is(Kind.NAMESPACE);
  }
}
