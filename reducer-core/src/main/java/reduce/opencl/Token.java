package reduce.opencl;

/**
 * A word, literal or sign of the source, or a whole preprocessor directive.
 *
 * @param id stays the same while the token is moved or its surroundings are edited
 * @param space the blanks and comments before it
 */
record Token(int id, Sort sort, String text, String space) {
  /** The id of a token that is not part of a source yet. */
  static final int NEW = -1;

  enum Sort {
    WORD,
    NUMBER,
    QUOTED,
    SIGN,
    DIRECTIVE,
    /** Ends every source, and carries its last blanks. */
    END
  }

  boolean is(String spelling) {
    return text.equals(spelling);
  }

  boolean isWord() {
    return sort == Sort.WORD;
  }

  boolean isDirective() {
    return sort == Sort.DIRECTIVE;
  }

  Token withId(int other) {
    return new Token(other, sort, text, space);
  }

  Token withText(String other) {
    return new Token(id, sort, other, space);
  }

  Token withSpace(String other) {
    return new Token(id, sort, text, other);
  }
}
