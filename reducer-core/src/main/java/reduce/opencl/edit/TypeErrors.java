package reduce.opencl.edit;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import reduce.opencl.syntax.Constness;
import reduce.opencl.syntax.Declarations;
import reduce.opencl.syntax.ExpressionTypes;
import reduce.opencl.syntax.Expressions;
import reduce.opencl.syntax.FunctionDefinition;
import reduce.opencl.syntax.InitializerLists;
import reduce.opencl.syntax.Keywords;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;
import reduce.opencl.syntax.Symbol;
import reduce.opencl.syntax.Type;

/** Tells whether the types at a node are known to be wrong. */
final class TypeErrors {
  private static final Set<String> FOR_INTEGERS =
      Keywords.words("% & | ^ << >> ~ %= &= |= ^= <<= >>=");
  private static final Set<String> DIVISIONS = Keywords.words("/ % /= %=");
  private static final Set<String> FOR_POINTERS = Keywords.words("+ - += -= == != < > <= >= && ||");

  private TypeErrors() {}

  static boolean at(Node node) {
    if (node.kind().isExpression() && isMisused(node)) {
      return true;
    }
    return switch (node.kind()) {
      case ASSIGNMENT ->
          node.text().equals("=") ? !fits(node.child(0).type(), node.last()) : clash(node);
      case BINARY -> !node.text().equals(",") && clash(node);
      case PREFIX -> misfitsPrefix(node.text(), node.child(0).type());
      case CONDITIONAL ->
          !fits(node.child(1).type().value(), node.last())
              && !fits(node.last().type().value(), node.child(1));
      case INDEX -> misfitsIndex(node.child(0).type(), node.last().type());
      case MEMBER -> lacksMember(node);
      case CAST -> misfitsCast(node.type(), node.last());
      case CALL ->
          !node.parent().is(NodeKind.BASES) && misfitsCall(node.child(0), node.last().children());
      case INITIALIZER -> node.parent().is(NodeKind.DECLARATOR) && misfitsInitializer(node);
      case RETURN -> misfitsReturn(node);
      default -> false;
    };
  }

  private static boolean isMisused(Node expression) {
    Type type = expression.type();
    return (Expressions.isTarget(expression) && !isObject(expression))
        || (Expressions.isWritten(expression) && Constness.isReadOnly(expression))
        || (Expressions.isCondition(expression) && !Type.named("bool").accepts(type))
        || (Expressions.isBuiltinArgument(expression) && type.is(Type.Shape.VOID));
  }

  private static boolean isObject(Node expression) {
    return switch (expression.kind()) {
      case LITERAL, BINARY, POSTFIX, SIZEOF -> false;
      case CONDITIONAL -> isObject(expression.last()) && !expression.type().isAddress();
      case PARENTHESES -> isObject(expression.child(0));
      case MEMBER ->
          !expression.child(0).type().is(Type.Shape.VECTOR) || isObject(expression.child(0));
      case PREFIX -> expression.text().equals("*");
      case CAST -> expression.last().is(NodeKind.LIST);
      case CALL -> !expression.type().isKnown() || returnsReference(expression);
      default -> true;
    };
  }

  private static boolean returnsReference(Node call) {
    return call.child(0).symbol().stream()
        .flatMap(function -> function.name().parent().children().stream())
        .anyMatch(part -> part.is(NodeKind.POINTER, "&"));
  }

  private static boolean fits(Type wanted, Node value) {
    return wanted.accepts(value.type())
        || (value.is(NodeKind.LITERAL, "0") && wanted.is(Type.Shape.POINTER));
  }

  private static boolean initialises(Node declarator, Node value) {
    return fits(declarator.type(), value) && !Constness.isLost(declarator, value);
  }

  private static boolean clash(Node operation) {
    String operator = operation.text();
    Node divisor = operation.last();
    Type left = operation.child(0).type();
    Type right = divisor.type();
    if (left.is(Type.Shape.VOID) || right.is(Type.Shape.VOID)) {
      return true;
    }
    if (left.isAddress() || right.isAddress()) {
      return !FOR_POINTERS.contains(operator) || left.isFloating() || right.isFloating();
    }
    return (FOR_INTEGERS.contains(operator) && (left.isFloating() || right.isFloating()))
        || (DIVISIONS.contains(operator) && divisor.is(NodeKind.LITERAL, "0"))
        || (right.is(Type.Shape.VECTOR)
            && (operation.is(NodeKind.ASSIGNMENT) || left.is(Type.Shape.VECTOR))
            && !left.accepts(right));
  }

  private static boolean misfitsPrefix(String operator, Type operand) {
    return operator.equals("*")
        ? operand.isArithmetic() || operand.target().is(Type.Shape.VOID)
        : operand.is(Type.Shape.VOID) || (operator.equals("~") && operand.isFloating());
  }

  private static boolean misfitsIndex(Type indexed, Type index) {
    return indexed.is(Type.Shape.SCALAR) || !Type.INT.accepts(index) || index.isFloating();
  }

  private static boolean lacksMember(Node member) {
    Type left = member.child(0).type();
    boolean isArrow = member.token(member.child(0).to()).is("->");
    Type object = ExpressionTypes.objectOf(member);
    return (left.isKnown() && isArrow != left.isAddress())
        || switch (object.shape()) {
          case VECTOR ->
              ExpressionTypes.lanesOf(member.text(), object).stream()
                  .anyMatch(lane -> lane < 0 || lane >= object.lanes());
          case RECORD -> member.symbol().isEmpty();
          default -> object.isKnown();
        };
  }

  private static boolean misfitsCast(Type wanted, Node operand) {
    if (operand.is(NodeKind.ARGUMENTS)) {
      List<Type> parts = operand.children().stream().map(Node::type).toList();
      int lanes = parts.stream().mapToInt(Type::lanes).sum();
      return wanted.is(Type.Shape.VECTOR)
          && parts.stream().allMatch(Type::isKnown)
          && lanes != 1
          && lanes != wanted.lanes();
    }
    Type given = operand.type();
    if (wanted.isAddress()) {
      // A pointer made from a number leads nowhere, and no cast leads to another address space.

      String space = wanted.target().space();
      boolean isMoved =
          given.isAddress()
              && !space.isEmpty()
              && !Set.of("", space).contains(given.target().space());
      return given.isArithmetic() || isMoved;
    }
    return wanted.isArithmetic() && !given.isAddress() && !wanted.accepts(given);
  }

  private static boolean misfitsCall(Node callee, List<Node> arguments) {
    Optional<Symbol> function = callee.symbol().filter(symbol -> symbol.is(Symbol.Role.FUNCTION));
    if (function.isEmpty()) {
      return callee.type().isArithmetic();
    }
    return function.get().names().stream().noneMatch(name -> takes(name.parent(), arguments));
  }

  private static boolean takes(Node declarator, List<Node> arguments) {
    List<Node> parameters = FunctionDefinition.parametersOf(declarator);
    boolean isFlexible =
        declarator
            .children(NodeKind.PARAMETERS)
            .flatMap(Node::walk)
            .anyMatch(part -> part.is(NodeKind.INITIALIZER) || part.is(NodeKind.QUALIFIER, "..."));
    return isFlexible
        || (parameters.size() == arguments.size()
            && IntStream.range(0, arguments.size())
                .allMatch(i -> initialises(parameters.get(i).last(), arguments.get(i))));
  }

  private static boolean misfitsInitializer(Node initializer) {
    Type wanted = initializer.parent().type();
    Node value = initializer.last();
    if (!value.is(NodeKind.LIST)) {
      return value.kind().isExpression() && !initialises(initializer.parent(), value);
    }
    if (wanted.is(Type.Shape.SCALAR) || wanted.is(Type.Shape.POINTER)) {
      return value.children().stream().anyMatch(item -> item.index() > 0 || !fits(wanted, item));
    }
    return (wanted.record().map(Declarations::fields).filter(List::isEmpty).isPresent()
            && !value.children().isEmpty())
        || misfitsPointerField(value);
  }

  private static boolean misfitsPointerField(Node list) {
    Stream<Node> designated =
        list.walk(NodeKind.DESIGNATED).filter(item -> item.children().size() == 2);
    return designated.anyMatch(
            item ->
                item.child(0)
                    .symbol()
                    .filter(field -> misfitsPointer(field.name(), item.last()))
                    .isPresent())
        || InitializerLists.valuesOfFields(list).entrySet().stream()
            .anyMatch(
                field ->
                    field.getValue().stream()
                        .anyMatch(value -> misfitsPointer(field.getKey(), value)));
  }

  /** Braces may be left out of a list, so only an address tells which field a value is for. */
  private static boolean misfitsPointer(Node field, Node value) {
    return value.type().is(Type.Shape.POINTER)
        && !value.is(NodeKind.LITERAL)
        && (field.type().is(Type.Shape.POINTER) || field.type().isArithmetic())
        && !fits(field.type(), value);
  }

  private static boolean misfitsReturn(Node statement) {
    if (statement.enclosing(NodeKind.LAMBDA).isPresent()) {
      return false;
    }
    Type result =
        FunctionDefinition.around(statement).map(FunctionDefinition::result).orElse(Type.UNKNOWN);
    if (statement.children().isEmpty()) {
      return result.isKnown() && !result.is(Type.Shape.VOID);
    }
    return result.is(Type.Shape.VOID)
        ? !statement.last().type().is(Type.Shape.VOID)
        : !fits(result, statement.last());
  }
}
