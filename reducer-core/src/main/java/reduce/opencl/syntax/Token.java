package reduce.opencl.syntax;

import org.jspecify.annotations.Nullable;

/**
 * A word, literal or sign of the source, or a whole preprocessor directive.
 *
 * @param id stays the same while the token is moved or its surroundings are edited
 * @param space the blanks and comments before it
 * @param place where it was written, which its copies share; null if an edit added it
 */
public record Token(int id, Sort sort, String text, String space, @Nullable Place place) {
  /** The id of a token that is not part of a source yet. */
  public static final int NEW = -1;

  public enum Sort {
    WORD,
    NUMBER,
    QUOTED,
    SIGN,
    DIRECTIVE,
    /** Ends every source, and carries its last blanks. */
    END
  }

  public boolean is(String spelling) {
    return text.equals(spelling);
  }

  public boolean isWord() {
    return sort == Sort.WORD;
  }

  public boolean isDirective() {
    return sort == Sort.DIRECTIVE;
  }

  public Token withId(int other) {
    return new Token(other, sort, text, space, place);
  }

  public Token withText(String other) {
    return new Token(id, sort, other, space, place);
  }

  public Token withSpace(String other) {
    return new Token(id, sort, text, other, place);
  }

  public Token withPlace(@Nullable Place other) {
    return new Token(id, sort, text, space, other);
  }
}
