package reduce.llvm.passes;

import reduce.engine.Pass;
import reduce.llvm.draft.DraftChange;
import reduce.llvm.ir.ParsedModule;

/** A pass over LLVM IR. */
public interface IrPass extends Pass<ParsedModule, DraftChange> {}
