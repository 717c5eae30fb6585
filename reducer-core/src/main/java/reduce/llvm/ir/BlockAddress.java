package reduce.llvm.ir;

import java.util.function.UnaryOperator;

/** The address of a block. The block is no child, since it belongs to another scope. */
public record BlockAddress(Symbol function, Local block) implements Term {
  /** Stands among the references of every entity that takes the address of a block. */
  public static final Symbol MARK = new Symbol("blockaddress");

  @Override
  public Term map(UnaryOperator<Term> child) {
    return child.apply(function) instanceof Symbol renamed
        ? new BlockAddress(renamed, block)
        : new Word("null");
  }
}
