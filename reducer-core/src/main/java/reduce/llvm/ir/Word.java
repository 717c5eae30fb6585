package reduce.llvm.ir;

/** A keyword, number, string or punctuation mark, as it is spelt. */
public record Word(String text) implements Term {
  /** Takes the place of a term that is to leave its list. */
  public static final Word NOTHING = new Word("");

  public static final Word COMMA = new Word(",");
}
