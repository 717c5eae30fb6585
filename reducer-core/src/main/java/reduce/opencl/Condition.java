package reduce.opencl;

import static java.util.stream.Collectors.joining;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Evaluates the condition of an {@code #if} or its kin. One that makes no sense is false. */
final class Condition {
  /** The compiler defines these for what its target has, and most targets have most. */
  private static final Pattern FEATURE = Pattern.compile("cl_khr_\\w+|__opencl_c_\\w+");

  private static final Pattern INTEGER =
      Pattern.compile("(?:0[xX](\\p{XDigit}+)|(0[0-7]*)|(\\d+))[uUlL]*");

  private Condition() {}

  static boolean holds(Directive directive, Macros macros) {
    if (directive.name().endsWith("def")) {
      return isDefined(directive.subject(), macros) != directive.name().endsWith("ndef");
    }
    if (directive.name().equals("else")) {
      return true;
    }
    String expression =
        macros.expand(withoutDefined(directive.operands(), macros)).stream()
            .map(token -> token.isWord() ? truth(isDefined(token.text(), macros)) : token.text())
            .collect(joining(" "));
    Node function = Parser.parse(Lexer.file("int x = " + expression + ";"));
    return function.walk(Kind.INITIALIZER).anyMatch(initializer -> value(initializer.last()) != 0);
  }

  private static boolean isDefined(String name, Macros macros) {
    return macros.isDefined(name) || FEATURE.matcher(name).matches();
  }

  private static String truth(boolean value) {
    return value ? "1" : "0";
  }

  private static List<Token> withoutDefined(List<Token> tokens, Macros macros) {
    List<Token> output = new ArrayList<>();
    boolean asked = false;
    for (Token token : tokens) {
      if (token.is("defined")) {
        asked = true;
      } else if (asked && token.isWord()) {
        output.addAll(Lexer.fragment(truth(isDefined(token.text(), macros))));
        asked = false;
      } else {
        output.add(token);
      }
    }
    return output;
  }

  private static long value(Node node) {
    return switch (node.kind()) {
      case LITERAL -> literal(node.text());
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
