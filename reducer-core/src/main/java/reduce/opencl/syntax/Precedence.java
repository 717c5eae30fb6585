package reduce.opencl.syntax;

import java.util.List;
import java.util.stream.Stream;

/** How tightly operators bind. A higher number binds tighter. */
public final class Precedence {
  static final int NONE = 0;
  public static final int COMMA = 1;
  public static final int ASSIGNMENT = 2;
  public static final int CONDITIONAL = 3;
  static final int LOGICAL_OR = 4;
  public static final int COMPARISON = 10;
  public static final int PREFIX = 14;
  public static final int POSTFIX = 15;

  private Precedence() {}

  public static int ofOperator(String operator) {
    return switch (operator) {
      case "," -> COMMA;
      case "=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=" -> ASSIGNMENT;
      case "?" -> CONDITIONAL;
      case "||" -> LOGICAL_OR;
      case "&&" -> 5;
      case "|" -> 6;
      case "^" -> 7;
      case "&" -> 8;
      case "==", "!=" -> 9;
      case "<", ">", "<=", ">=" -> COMPARISON;
      case "<<", ">>" -> 11;
      case "+", "-" -> 12;
      case "*", "/", "%" -> 13;
      default -> NONE;
    };
  }

  public static int of(Node expression) {
    return switch (expression.kind()) {
      case BINARY, ASSIGNMENT, CONDITIONAL -> ofOperator(expression.text());
      case PREFIX, SIZEOF, CAST -> PREFIX;
      default -> POSTFIX;
    };
  }

  /** The loosest that an expression may bind to stand in a node's place without parentheses. */
  public static int neededAt(Node place) {
    Node parent = place.parent();
    return switch (parent.kind()) {
      case BINARY -> of(parent) + (place.isFirst() ? 0 : 1);
      case ASSIGNMENT -> place.isFirst() ? PREFIX : ASSIGNMENT;
      case CONDITIONAL -> place.isFirst() ? LOGICAL_OR : CONDITIONAL;
      case PREFIX, SIZEOF, CAST -> PREFIX;
      case POSTFIX, MEMBER, CALL -> POSTFIX;
      case INDEX -> place.isFirst() ? POSTFIX : COMMA;
      case ARGUMENTS, LIST, INITIALIZER, DESIGNATED, DIMENSION -> ASSIGNMENT;
      default -> COMMA;
    };
  }

  /** Tokens that bind as {@code value} does, in parentheses if their new place needs them. */
  public static List<Token> fitted(List<Token> tokens, Node value, Node place) {
    if (of(value) >= neededAt(place)) {
      return tokens;
    }
    return Stream.of(Lexer.fragment("("), tokens, Lexer.fragment(")"))
        .flatMap(List::stream)
        .toList();
  }
}
