package reduce.opencl.syntax;

/**
 * Follows {@code const}, which types leave out, through one pointer. In doubt, nothing is const.
 */
public final class Constness {
  private Constness() {}

  /** Whether an expression names an object that may not be written. */
  public static boolean isReadOnly(Node object) {
    return switch (object.kind()) {
      case NAME -> !object.type().isAddress() && isDeclaredConst(object);
      case PARENTHESES -> isReadOnly(object.child(0));
      case PREFIX -> object.text().equals("*") && pointsToConst(object.child(0));
      case INDEX -> pointsToConst(object.child(0));
      case MEMBER -> isReadOnly(object.child(0)) || pointsToConst(object.child(0));
      default -> false;
    };
  }

  /** Whether giving a value to a declarator would let const data be written. */
  public static boolean isLost(Node declarator, Node value) {
    Node specifiers = Declarations.specifiers(declarator.parent());
    return declarator.children(NodeKind.POINTER).anyMatch(pointer -> pointer.text().equals("*"))
        && !Declarations.hasQualifier(specifiers, "const")
        && !Declarations.hasQualifier(declarator, "const")
        && specifiers
            .children(NodeKind.TYPE_NAME)
            .flatMap(name -> name.symbol().stream())
            .noneMatch(Constness::mayBeConst)
        && pointsToConst(value);
  }

  private static boolean mayBeConst(Symbol type) {
    return type.is(Symbol.Role.TEMPLATE_PARAMETER)
        || (type.is(Symbol.Role.TYPEDEF) && Declarations.isDeclared(type.name(), "const"));
  }

  private static boolean pointsToConst(Node pointer) {
    Type type = pointer.type();
    if (!type.isAddress() || type.target().isAddress()) {
      return false;
    }
    return switch (pointer.kind()) {
      case NAME -> isDeclaredConst(pointer) && hasLayerOfItsOwn(pointer);
      case PARENTHESES, POSTFIX -> pointsToConst(pointer.child(0));
      case BINARY -> !pointer.text().equals(",") && pointsToConst(pointer.child(0));
      case PREFIX -> pointer.text().equals("&") && isReadOnly(pointer.child(0));
      default -> false;
    };
  }

  /** Before the name of a pointer type, {@code const} is about the pointer and not its target. */
  private static boolean hasLayerOfItsOwn(Node use) {
    return use.symbol().stream()
        .flatMap(symbol -> Declarations.declarator(symbol.name()).children().stream())
        .anyMatch(part -> part.is(NodeKind.POINTER, "*") || part.is(NodeKind.DIMENSION));
  }

  private static boolean isDeclaredConst(Node use) {
    return use.symbol()
        .filter(symbol -> symbol.isVariable() && Declarations.isDeclared(symbol.name(), "const"))
        .isPresent();
  }
}
