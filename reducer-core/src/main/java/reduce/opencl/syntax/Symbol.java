package reduce.opencl.syntax;

import java.util.ArrayList;
import java.util.List;

/**
 * Something that the source declares and names. Prototypes, overloads and specialisations of one
 * name are one symbol.
 */
public final class Symbol {
  public enum Role {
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

  public Symbol(Role role) {
    this.role = role;
  }

  public Role role() {
    return role;
  }

  public boolean is(Role other) {
    return role == other;
  }

  public boolean isVariable() {
    return role == Role.VARIABLE || role == Role.PARAMETER;
  }

  /** The name in its first declaration. */
  public Node name() {
    return names.get(0);
  }

  /** The name in each of its declarations. */
  public List<Node> names() {
    return names;
  }

  /** Its uses, in the order of the source. */
  public List<Node> uses() {
    return uses;
  }

  /** Its uses between two positions of the source. */
  public List<Node> usesBetween(int from, int to) {
    return uses.subList(usesBefore(from), usesBefore(to));
  }

  public boolean isUsedIn(Node node) {
    return !usesBetween(node.from(), node.to()).isEmpty();
  }

  public boolean isLastUse(Node use) {
    return usesBefore(use.anchor()) == uses.size() - 1;
  }

  private int usesBefore(int position) {
    return SortedNodes.countBefore(uses, Node::anchor, position);
  }

  /** Whether it may have uses that do not show: in a macro, or as a constructor or operator. */
  public boolean hasHiddenUses() {
    return inMacro || (role == Role.FUNCTION && Declarations.isSpecialMember(name()));
  }

  public boolean isInMacro() {
    return inMacro;
  }

  public boolean isUsed() {
    return hasHiddenUses() || !uses.isEmpty();
  }

  public boolean isLocal() {
    return name().enclosing(NodeKind.FUNCTION).isPresent() && role != Role.FUNCTION;
  }

  public Type type() {
    return name().type();
  }

  public void declareAt(Node name) {
    names.add(name);
    name.bind(this);
  }

  public void useAt(Node use) {
    uses.add(usesBefore(use.anchor() + 1), use);
  }

  public void useInMacro() {
    inMacro = true;
  }
}
