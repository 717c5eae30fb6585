package reduce.opencl;

import java.util.ArrayList;
import java.util.List;

/**
 * Something that the source declares and names. Prototypes, overloads and specialisations of one
 * name are one symbol.
 */
final class Symbol {
  enum Role {
    VARIABLE,
    PARAMETER,
    FIELD,
    FUNCTION,
    TYPEDEF,
    TAG,
    ENUMERATOR,
    NAMESPACE,
    TEMPLATE_PARAMETER
  }

  private final Role role;
  private final List<Node> names = new ArrayList<>();
  private final List<Node> uses = new ArrayList<>();
  private boolean inMacro;

  Symbol(Role role) {
    this.role = role;
  }

  Role role() {
    return role;
  }

  boolean is(Role other) {
    return role == other;
  }

  boolean isVariable() {
    return role == Role.VARIABLE || role == Role.PARAMETER;
  }

  /** The name in its first declaration. */
  Node name() {
    return names.get(0);
  }

  /** The name in each of its declarations. */
  List<Node> names() {
    return names;
  }

  List<Node> uses() {
    return uses;
  }

  /** Whether it may have uses that do not show: in a macro, or as a constructor or operator. */
  boolean hasHiddenUses() {
    return inMacro || (role == Role.FUNCTION && Declarations.isSpecialMember(name()));
  }

  boolean isInMacro() {
    return inMacro;
  }

  boolean isUsed() {
    return hasHiddenUses() || !uses.isEmpty();
  }

  boolean isLocal() {
    return name().enclosing(Kind.FUNCTION).isPresent() && role != Role.FUNCTION;
  }

  Type type() {
    return name().type();
  }

  void declareAt(Node name) {
    names.add(name);
    name.bind(this);
  }

  void useAt(Node use) {
    uses.add(use);
  }

  void useInMacro() {
    inMacro = true;
  }
}
