package reduce.opencl.syntax;

import java.util.List;

/** Puts tokens in the place of those from one position up to, and without, another. */
public record Splice(int from, int to, List<Token> tokens) {
  public static Splice delete(int from, int to) {
    return new Splice(from, to, List.of());
  }

  public static Splice delete(Node node) {
    return delete(node.from(), node.to());
  }

  public static Splice insert(int position, List<Token> tokens) {
    return new Splice(position, position, tokens);
  }

  public static Splice replace(Node node, List<Token> tokens) {
    return new Splice(node.from(), node.to(), tokens);
  }

  public static Splice replace(Node node, String text) {
    return replace(node, Lexer.fragment(text));
  }

  /** Gives a node's anchor another spelling. It keeps its id. */
  public static Splice respell(Node node, String text) {
    Token respelt = node.token(node.anchor()).withText(text);
    return new Splice(node.anchor(), node.anchor() + 1, List.of(respelt));
  }

  /**
   * Deletes an item of a list, with the comma after it. The splicer deletes one left at the end.
   */
  public static Splice dropItem(Node item) {
    return delete(item.from(), item.token(item.to()).is(",") ? item.to() + 1 : item.to());
  }

  /** Deletes a statement or declaration, and leaves a semicolon where one has to stand. */
  public static Splice dropStatement(Node statement) {
    return statement.parent().kind().isSequence() ? delete(statement) : replace(statement, ";");
  }

  /** Deletes a declarator, and its whole declaration if it is the only one. */
  public static Splice dropDeclarator(Node declarator) {
    Node declaration = declarator.parent();
    return !Declarations.hasSeveralDeclarators(declaration)
        ? dropStatement(declaration)
        : dropItem(declarator);
  }

  /** Puts a part in the place of the whole, so that edits inside the part still apply. */
  public static List<Splice> hoist(Node part, Node whole) {
    boolean loose = part.kind().isExpression() && Precedence.of(part) < Precedence.neededAt(whole);
    return List.of(
        new Splice(whole.from(), part.from(), Lexer.fragment(loose ? "(" : "")),
        new Splice(part.to(), whole.to(), Lexer.fragment(loose ? ")" : "")));
  }
}
