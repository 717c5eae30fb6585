package reduce.llvm.parse;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import reduce.engine.SyntaxException;
import reduce.llvm.ir.Word;
import reduce.llvm.lex.Token;

/** A position among tokens, with the count of brackets that are open there. */
final class Cursor {
  /** Far above what compilers emit, and low enough for terms to be walked by recursion. */
  static final int MAX_NESTING = 200;

  /** The words that start an entity. */
  static final Set<String> KEYWORDS =
      Set.of(
          "define",
          "declare",
          "attributes",
          "target",
          "source_filename",
          "module",
          "deplibs",
          "uselistorder",
          "uselistorder_bb");

  /** Text that the grammar does not cover. Its line is worked out only if it is reported. */
  static final class Mismatch extends Exception {
    private static final long serialVersionUID = 1L;

    private final transient Token token;

    Mismatch(Token token, String problem) {
      super(problem, null, false, false);
      this.token = token;
    }

    SyntaxException located() {
      return new SyntaxException(token.line(), String.valueOf(getMessage()));
    }
  }

  /** Reads one thing. */
  interface Rule<T> {
    T read() throws Mismatch;
  }

  private Token token;
  private int depth;

  Cursor(String text) {
    token = Token.first(text);
  }

  Token peek() {
    return token;
  }

  void moveTo(Token position) {
    token = position;
  }

  Token take() {
    Token taken = token;
    token = token.next();
    return taken;
  }

  Word takeWord() {
    return new Word(take().text());
  }

  boolean at(String text) {
    return token.is(text);
  }

  boolean at(Token.Kind kind) {
    return token.kind() == kind;
  }

  boolean atAny(Set<String> words) {
    return at(Token.Kind.WORD) && words.contains(token.text());
  }

  /** Whether the next tokens are a name and {@code =}, which start something new. */
  boolean atDefinition() {
    return (at(Token.Kind.PERCENT) || at(Token.Kind.SYMBOL)) && token.next().is("=");
  }

  /** Whether something starts here that may stand at the top level of a module. */
  boolean atEntity() {
    return atDefinition() || atAny(KEYWORDS);
  }

  boolean skip(String text) {
    boolean found = at(text);
    if (found) {
      take();
    }
    return found;
  }

  void expect(String text) throws Mismatch {
    if (!skip(text)) {
      throw expected("'" + text + "'");
    }
  }

  Token expect(Token.Kind kind, String description) throws Mismatch {
    if (!at(kind)) {
      throw expected(description);
    }
    return take();
  }

  Mismatch expected(String description) {
    String found =
        switch (token.kind()) {
          case END -> "the end of the file";
          case BROKEN -> "a string or comment that is never closed";
          default -> "'" + token.text().substring(0, Math.min(token.text().length(), 40)) + "'";
        };
    return new Mismatch(token, "expected " + description + ", but found " + found);
  }

  Mismatch tooDeep() {
    return new Mismatch(token, "nested more than " + MAX_NESTING + " deep");
  }

  <T> T nested(Rule<T> rule) throws Mismatch {
    try {
      if (++depth > MAX_NESTING) {
        throw tooDeep();
      }
      return rule.read();
    } finally {
      depth--;
    }
  }

  /** Reads items with commas between them, and then the closing bracket. */
  <T> List<T> listUntil(String close, Rule<T> item) throws Mismatch {
    List<T> items = new ArrayList<>();
    if (!at(close)) {
      do {
        items.add(nested(item));
      } while (skip(","));
    }
    expect(close);
    return items;
  }
}
