package reduce.opencl.edit;

import java.util.HashSet;
import java.util.Set;
import reduce.opencl.syntax.Builtins;
import reduce.opencl.syntax.ControlFlow;
import reduce.opencl.syntax.Declarations;
import reduce.opencl.syntax.Dialect;
import reduce.opencl.syntax.Expressions;
import reduce.opencl.syntax.FunctionDefinition;
import reduce.opencl.syntax.Keywords;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;
import reduce.opencl.syntax.Symbol;
import reduce.opencl.syntax.Type;

/**
 * Finds what a compiler would refuse or a maintainer would call nonsense. A candidate with a flaw
 * that its predecessor lacks costs no call, so that a pass need not be careful. When in doubt,
 * there is no flaw.
 */
final class FlawFinder {
  private FlawFinder() {}

  /** The flaws, by names that stay the same while other parts of the source change. */
  static Set<String> of(Source source) {
    Set<String> flaws = new HashSet<>();
    source
        .tree()
        .walk()
        .forEach(
            node -> {
              if (isUndeclared(node, source.dialect())) {
                flaws.add(
                    "undeclared "
                        + (Expressions.isCallee(node)
                            ? Builtins.withoutLanes(node.text())
                            : node.text()));
              } else if (isMisplaced(node) || TypeErrors.at(node)) {
                flaws.add(node.id());
              }
            });
    source.symbols().stream()
        .filter(FlawFinder::isDeclaredTwice)
        .forEach(symbol -> flaws.add("twice " + symbol.name().text()));
    // OpenCL 1.2 refuses such a variable, and for 2.0 it is a feature with bugs of its own.
    if (source.dialect() == Dialect.OPENCL
        && source.symbols(Symbol.Role.VARIABLE).anyMatch(FlawFinder::isWritableGlobal)) {
      flaws.add("writable global");
    }
    UninitialisedReads.in(source).map(UninitialisedReads::flaw).forEach(flaws::add);
    flaws.addAll(Conditionals.strays(source));
    return flaws;
  }

  private static boolean isUndeclared(Node node, Dialect dialect) {
    return (node.is(NodeKind.NAME) || node.is(NodeKind.TYPE_NAME) || node.is(NodeKind.MENTION))
        && node.symbol().isEmpty()
        && !dialect.isType(node.text())
        && !namesAttribute(node);
  }

  /** Whether it is the word after {@code __attribute__((}. */
  private static boolean namesAttribute(Node word) {
    return word.parent().is(NodeKind.ATTRIBUTE) && word.from() == word.parent().from() + 3;
  }

  private static boolean isDeclaredTwice(Symbol symbol) {
    return symbol.isVariable() && symbol.names().size() > 1;
  }

  private static boolean isWritableGlobal(Symbol variable) {
    Node name = variable.name();
    return (Declarations.isOutermost(Declarations.owner(name))
            || Declarations.isDeclared(name, "static"))
        && !variable.type().space().equals("constant")
        && !variable.type().name().equals("sampler_t")
        && !Declarations.isDeclared(name, "constant")
        && !Declarations.isDeclared(name, "constexpr");
  }

  private static boolean isMisplaced(Node node) {
    return switch (node.kind()) {
      case FUNCTION -> lacksReturn(new FunctionDefinition(node));
      case JUMP -> node.text().equals("goto") ? lacksLabel(node) : isAdrift(node);
      case LABELED ->
          node.last().is(NodeKind.DECLARATION)
              || (Keywords.isReserved(node.text()) && isAdrift(node));
      case IF, WHILE, FOR, SWITCH -> node.last().is(NodeKind.DECLARATION);
      case DECLARED -> node.symbol().filter(FlawFinder::isMisplaced).isPresent();
      default -> false;
    };
  }

  private static boolean isMisplaced(Symbol symbol) {
    Node name = symbol.name();
    boolean inKernel =
        FunctionDefinition.around(name).filter(FunctionDefinition::isKernel).isPresent();
    if (symbol.is(Symbol.Role.PARAMETER)) {
      return inKernel
          && name.enclosing(NodeKind.BLOCK).isEmpty()
          && !FunctionDefinition.suitsKernel(name.type());
    }
    return symbol.is(Symbol.Role.VARIABLE)
        && switch (symbol.type().space()) {
          case "local" -> !inKernel;
          case "global" -> symbol.isLocal() && !Declarations.isDeclared(name, "static");
          case "constant" -> Declarations.value(name).isEmpty();
          default -> false;
        };
  }

  private static boolean lacksReturn(FunctionDefinition function) {
    return !function.result().is(Type.Shape.VOID)
        && !(function.isMain() && function.result().equals(Type.INT))
        && !Declarations.baseType(function.specifiers()).isEmpty()
        && !function.result().name().equals("auto")
        && ControlFlow.completes(function.body());
  }

  private static boolean isAdrift(Node jump) {
    return ControlFlow.targetOf(jump).isEmpty();
  }

  private static boolean lacksLabel(Node jump) {
    String label = jump.token(jump.anchor() + 1).text();
    return jump.enclosing(NodeKind.FUNCTION).stream()
        .flatMap(Node::walk)
        .noneMatch(node -> node.is(NodeKind.LABELED, label));
  }
}
