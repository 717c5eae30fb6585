package reduce.opencl.syntax;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;

/** Works out the types of expressions. What it cannot tell is unknown. */
public final class ExpressionTypes {
  private static final List<String> RANKS =
      List.of("int", "uint", "long", "ulong", "half", "float", "double");
  private static final Set<String> TRUTHS = Keywords.words("== != < > <= >= && || !");
  private static final Set<String> HALVES = Keywords.words("lo hi even odd");

  private ExpressionTypes() {}

  static Type of(Node node) {
    return switch (node.kind()) {
      case NAME -> ofName(node);
      case LITERAL -> ofLiteral(node.text().toLowerCase(Locale.ROOT));
      case PARENTHESES, POSTFIX, ASSIGNMENT, CAST -> node.child(0).type();
      case PREFIX -> ofPrefix(node.text(), node.child(0).type());
      case BINARY ->
          ofBinary(node.text(), node.child(0).type().value(), node.last().type().value());
      case CONDITIONAL -> common(node.child(1).type().value(), node.last().type().value());
      case CALL -> ofCall(node);
      case INDEX -> ofIndex(node.child(0).type());
      case MEMBER -> ofMember(node);
      case SIZEOF -> Type.named("uint");
      default -> Type.UNKNOWN;
    };
  }

  /** The type whose member is taken. */
  public static Type objectOf(Node member) {
    Type left = member.child(0).type();
    return member.token(member.child(0).to()).is("->") ? left.target() : left;
  }

  /** The lanes that a swizzle such as {@code xy} or {@code s01} selects. */
  public static List<Integer> lanesOf(String swizzle, Type vector) {
    if (HALVES.contains(swizzle)) {
      return IntStream.range(0, (vector.lanes() + 1) / 2).boxed().toList();
    }
    if (swizzle.matches("[sS]\\p{XDigit}+")) {
      return swizzle.substring(1).chars().mapToObj(digit -> Character.digit(digit, 16)).toList();
    }
    return swizzle.chars().mapToObj(letter -> "xyzwrgba".indexOf(letter) % 4).toList();
  }

  private static Type ofName(Node name) {
    return name.symbol()
        .filter(symbol -> !symbol.is(Symbol.Role.TAG) && !symbol.is(Symbol.Role.TYPEDEF))
        .map(Symbol::type)
        .orElse(Type.UNKNOWN);
  }

  private static Type ofLiteral(String text) {
    if (text.startsWith("\"")) {
      return Type.named("char").in("constant").within(Type.Shape.POINTER);
    } else if (text.startsWith("null")) {
      return Type.UNKNOWN;
    } else if (!Character.isDigit(text.charAt(0)) && text.charAt(0) != '.') {
      return Type.INT;
    }
    if (text.contains(".") || text.contains(text.startsWith("0x") ? "p" : "e")) {
      return Type.named(text.endsWith("f") ? "float" : text.endsWith("h") ? "half" : "double");
    }
    return Type.named((text.contains("u") ? "u" : "") + (text.contains("l") ? "long" : "int"));
  }

  private static Type ofPrefix(String operator, Type operand) {
    return switch (operator) {
      case "*" -> operand.target();
      case "&" -> operand.within(Type.Shape.POINTER);
      case "!" -> truth(operand);
      default -> operand.is(Type.Shape.RECORD) ? Type.UNKNOWN : operand.value();
    };
  }

  private static Type ofBinary(String operator, Type left, Type right) {
    if (operator.equals(",")) {
      return right;
    } else if (left.is(Type.Shape.RECORD) || right.is(Type.Shape.RECORD)) {
      return Type.UNKNOWN;
    } else if (TRUTHS.contains(operator)) {
      return truth(common(left, right));
    } else if (left.isAddress() && right.isAddress()) {
      return Type.INT;
    }
    return common(left, operator.equals("<<") || operator.equals(">>") ? Type.INT : right);
  }

  private static Type truth(Type operand) {
    if (!operand.is(Type.Shape.VECTOR)) {
      return operand.isKnown() ? Type.INT : Type.UNKNOWN;
    }
    String signed =
        switch (operand.element().name()) {
          case "char", "uchar" -> "char";
          case "short", "ushort", "half" -> "short";
          case "long", "ulong", "double" -> "long";
          default -> "int";
        };
    return Type.named(signed + operand.lanes());
  }

  /** The type that two operands are converted to. */
  static Type common(Type left, Type right) {
    if (left.is(Type.Shape.SCALAR) && right.is(Type.Shape.SCALAR)) {
      return Type.named(RANKS.get(Math.max(rank(left), rank(right))));
    }
    if (left.is(Type.Shape.SCALAR) || !left.isKnown()) {
      return right.is(Type.Shape.SCALAR) ? left : right;
    }
    return left;
  }

  private static int rank(Type scalar) {
    return Math.max(0, RANKS.indexOf(scalar.name().equals("size_t") ? "ulong" : scalar.name()));
  }

  private static Type ofCall(Node call) {
    Node callee = call.child(0);
    if (callee.is(NodeKind.NAME) && callee.symbol().isEmpty()) {
      List<Type> arguments = call.last().children().stream().map(a -> a.type().value()).toList();
      return Builtins.result(callee.text(), arguments);
    }
    Type result = callee.type().is(Type.Shape.FUNCTION) ? callee.type().target() : Type.UNKNOWN;
    boolean isOverloaded =
        callee.symbol().stream()
            .flatMap(symbol -> symbol.names().stream())
            .anyMatch(name -> !name.type().target().resembles(result));
    return isOverloaded || !result.isKnown() ? Type.UNKNOWN : result;
  }

  private static Type ofIndex(Type indexed) {
    return indexed.is(Type.Shape.VECTOR) ? indexed.element() : indexed.target();
  }

  private static Type ofMember(Node member) {
    Type object = objectOf(member);
    if (object.is(Type.Shape.VECTOR)) {
      return object.withLanes(lanesOf(member.text(), object).size());
    }
    Type type = member.symbol().map(Symbol::type).orElse(Type.UNKNOWN);
    return object.isKnown() && type.isKnown() ? type.in(object.space()) : Type.UNKNOWN;
  }
}
