package reduce.llvm.lex;

import java.util.regex.Pattern;

/** A token of LLVM IR. It knows its source, so any token is a position to read on from. */
public record Token(String source, Kind kind, int start, int end, boolean startsLine) {
  private static final Pattern NEEDLESSLY_QUOTED = Pattern.compile(".\"[-a-zA-Z$._][-\\w$.]*\"");

  /** The sorts of token. */
  public enum Kind {
    WORD,
    NUMBER,
    /** Quoted text, with its prefix if it has one: {@code c"..."} or {@code !"..."}. */
    STRING,
    /** A name with its colon: a block's label, or a field of a metadata node. */
    LABEL,
    /** A name after {@code %}, which is a local value or a type. */
    PERCENT,
    /** A name after {@code @}, {@code !}, {@code #}, {@code $} or {@code ^}. */
    SYMBOL,
    PUNCTUATION,
    /** A string or comment that is never closed. */
    BROKEN,
    END
  }

  /** The first token of a text. */
  public static Token first(String source) {
    return Lexer.read(source, 0);
  }

  public Token next() {
    return Lexer.read(source, end);
  }

  public String text() {
    return source.substring(start, end);
  }

  /** The text of a name with its sigil, in the one spelling that LLVM would print. */
  public String name() {
    String text = text();
    return text.endsWith("\"") && NEEDLESSLY_QUOTED.matcher(text).matches()
        ? text.replace("\"", "")
        : text;
  }

  public boolean is(String text) {
    return end - start == text.length() && source.startsWith(text, start);
  }

  /** The first character, or a blank at the end of the text. */
  public char initial() {
    return kind == Kind.END ? ' ' : source.charAt(start);
  }

  public boolean opensBracket() {
    return kind == Kind.PUNCTUATION && "([{<".indexOf(initial()) >= 0;
  }

  public boolean closesBracket() {
    return kind == Kind.PUNCTUATION && ")]}>".indexOf(initial()) >= 0;
  }

  /** The line number, from 1. It is counted on each call, which suits error messages. */
  public int line() {
    return 1 + (int) source.chars().limit(start).filter(c -> c == '\n').count();
  }
}
