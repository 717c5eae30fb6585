package reduce.llvm.model;

import reduce.engine.Size;

/** An immutable module of LLVM IR. It is opaque, and {@code LlvmIr} takes only those it made. */
public abstract class IrModule {
  /** Not for use outside this library. */
  protected IrModule() {}

  /** The module's text, in the dialect of the input. */
  public abstract String print();

  /** The key that every shrinking step lowers. */
  public abstract Size size();
}
