package reduce.opencl.syntax;

import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A function with its body. */
public record FunctionDefinition(Node node) {
  private static final Set<String> NOT_FOR_KERNELS = Keywords.words("bool half event_t");

  /** The function that a node stands in. */
  public static Optional<FunctionDefinition> around(Node node) {
    return node.enclosing(NodeKind.FUNCTION).map(FunctionDefinition::new);
  }

  /** The parameters in a declarator or a lambda, of which {@code (void)} has none. */
  public static List<Node> parametersOf(Node holder) {
    return holder
        .children(NodeKind.PARAMETERS)
        .limit(1)
        .flatMap(list -> list.children(NodeKind.PARAMETER))
        .filter(parameter -> parameter.length() > 1 || !parameter.spelling().equals("void"))
        .toList();
  }

  /** The call that a use of a function's name is the callee of. */
  public static Optional<Node> callOf(Node use) {
    Node callee = Expressions.withParentheses(use);
    return Optional.of(callee.parent()).filter(call -> call.is(NodeKind.CALL) && callee.isFirst());
  }

  public Node specifiers() {
    return Declarations.specifiers(node);
  }

  public Node declarator() {
    return node.children(NodeKind.DECLARATOR).reduce((first, second) -> second).orElseThrow();
  }

  public Node name() {
    return Declarations.name(declarator()).orElseThrow();
  }

  public Symbol symbol() {
    return name().symbol().orElseThrow();
  }

  public Node parameterList() {
    return declarator().child(NodeKind.PARAMETERS).orElseThrow();
  }

  public List<Node> parameters() {
    return parametersOf(declarator());
  }

  public Node body() {
    return node.last();
  }

  public Type result() {
    return declarator().type().target();
  }

  /** Its own return statements, without those of its lambdas. */
  public List<Node> returns() {
    return body()
        .walk(NodeKind.RETURN)
        .filter(r -> r.enclosing(NodeKind.LAMBDA).isEmpty())
        .toList();
  }

  public boolean isKernel() {
    return Declarations.hasQualifier(specifiers(), "kernel");
  }

  /** The language fixes the signature of this function. OpenCL has none. */
  public boolean isMain() {
    return name().text().equals("main") && !isKernel();
  }

  public boolean isMethod() {
    return Declarations.owner(symbol().name()).parent().is(NodeKind.MEMBERS);
  }

  /** Whether its parameters can change with no call or prototype to adjust. */
  public boolean standsAlone() {
    return !isMain() && !symbol().isUsed() && symbol().names().size() == 1;
  }

  /** The declaration of a new parameter, if the function can take one of that type. */
  public Optional<String> parameterFor(Type type, String name) {
    Type value = type.name().equals("size_t") ? Type.named("uint") : type.value();
    if (!standsAlone() || value.is(Type.Shape.VOID) || (isKernel() && !suitsKernel(value))) {
      return Optional.empty();
    }
    return value.declare(name);
  }

  public static boolean suitsKernel(Type type) {
    return type.isAddress()
        ? !Set.of("", "private").contains(type.target().space()) || !type.target().isKnown()
        : !NOT_FOR_KERNELS.contains(type.name())
            && type.record().filter(Type::hasMethods).isEmpty();
  }

  /** Appends a parameter. The splicer deletes the comma if it comes first. */
  public List<Splice> addParameter(String declaration) {
    Node list = parameterList();
    Splice addition = Splice.insert(list.to() - 1, Lexer.fragment(", " + declaration));
    return list.length() == 3 && parameters().isEmpty()
        ? List.of(Splice.delete(list.child(0)), addition)
        : List.of(addition);
  }
}
