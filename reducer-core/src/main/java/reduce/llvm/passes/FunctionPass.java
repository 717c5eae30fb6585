package reduce.llvm.passes;

import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.llvm.edit.Change;
import reduce.llvm.ir.Function;
import reduce.llvm.model.IrModule;

/** A pass that looks at one defined function at a time. */
abstract class FunctionPass implements IrPass {
  @Override
  public final Stream<Edit<Change>> edits(IrModule module) {
    Edits edits = new Edits();
    module.functions().forEach(function -> list(module, function, edits));
    return edits.stream();
  }

  abstract void list(IrModule module, Function function, Edits edits);
}
