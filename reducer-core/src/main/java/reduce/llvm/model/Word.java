package reduce.llvm.model;

/** A keyword, number, string or punctuation mark, as it is spelt. */
public record Word(String text) implements Term {
  public static final Word COMMA = new Word(",");
}
