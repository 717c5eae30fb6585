package reduce.opencl.syntax;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Evaluates integer constant expressions. */
public final class Constants {
  private static final Pattern INTEGER =
      Pattern.compile("(?:0[xX](\\p{XDigit}+)|(0[0-7]*)|(\\d+))[uUlL]*");

  private Constants() {}

  public static boolean isConstant(Node node) {
    return switch (node.kind()) {
      case LITERAL -> INTEGER.matcher(node.text()).matches();
      case NAME -> enumerator(node).filter(item -> !item.parent().contains(node)).isPresent();
      case PARENTHESES, PREFIX, BINARY, CONDITIONAL ->
          node.children().stream().allMatch(Constants::isConstant);
      default -> false;
    };
  }

  private static Optional<Node> enumerator(Node name) {
    return name.symbol()
        .filter(symbol -> symbol.is(Symbol.Role.ENUMERATOR))
        .map(symbol -> symbol.name().parent());
  }

  private static long ofEnumerator(Node enumerator) {
    long value = -1;
    for (Node item : enumerator.parent().children(NodeKind.ENUMERATOR).toList()) {
      Optional<Node> given =
          item.child(NodeKind.INITIALIZER).map(Node::last).filter(Constants::isConstant);
      value = given.isPresent() ? value(given.get()) : value + 1;
      if (item.equals(enumerator)) {
        break;
      }
    }
    return value;
  }

  /** The value of a constant. What is not constant counts as zero, as in an {@code #if}. */
  public static long value(Node node) {
    return switch (node.kind()) {
      case LITERAL -> literal(node.text());
      case NAME -> enumerator(node).map(Constants::ofEnumerator).orElse(0L);
      case PARENTHESES -> value(node.last());
      case CONDITIONAL -> value(node.child(value(node.child(0)) != 0 ? 1 : 2));
      case PREFIX -> prefix(node.text(), value(node.last()));
      case BINARY -> binary(node.text(), value(node.child(0)), value(node.last()));
      default -> 0;
    };
  }

  private static long literal(String text) {
    Matcher integer = INTEGER.matcher(text);
    if (!integer.matches()) {
      return text.startsWith("'") && text.length() > 1 ? text.charAt(1) : 0;
    }
    int group = integer.group(1) != null ? 1 : integer.group(2) != null ? 2 : 3;
    return new BigInteger(integer.group(group), List.of(16, 8, 10).get(group - 1)).longValue();
  }

  private static long prefix(String operator, long operand) {
    return switch (operator) {
      case "!" -> operand == 0 ? 1 : 0;
      case "-" -> -operand;
      case "~" -> ~operand;
      default -> operand;
    };
  }

  private static long binary(String operator, long left, long right) {
    return switch (operator) {
      case "+" -> left + right;
      case "-" -> left - right;
      case "*" -> left * right;
      case "/" -> right == 0 ? 0 : left / right;
      case "%" -> right == 0 ? 0 : left % right;
      case "<<" -> left << right;
      case ">>" -> left >> right;
      case "&" -> left & right;
      case "|" -> left | right;
      case "^" -> left ^ right;
      default -> compare(operator, left, right) ? 1 : 0;
    };
  }

  private static boolean compare(String operator, long left, long right) {
    return switch (operator) {
      case "&&" -> left != 0 && right != 0;
      case "||" -> left != 0 || right != 0;
      case "<" -> left < right;
      case ">" -> left > right;
      case "<=" -> left <= right;
      case ">=" -> left >= right;
      case "==" -> left == right;
      default -> left != right;
    };
  }
}
