package reduce.llvm.passes;

import reduce.engine.Pass;
import reduce.llvm.edit.Change;
import reduce.llvm.model.IrModule;

/** A pass over LLVM IR. */
public interface IrPass extends Pass<IrModule, Change> {}
