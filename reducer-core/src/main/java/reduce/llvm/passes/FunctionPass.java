package reduce.llvm.passes;

import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.llvm.draft.DraftChange;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.ParsedModule;

/** A pass that looks at one defined function at a time. */
abstract class FunctionPass implements IrPass {
  @Override
  public final Stream<Edit<DraftChange>> edits(ParsedModule module) {
    Edits edits = new Edits();
    module.functions().forEach(function -> list(module, function, edits));
    return edits.stream();
  }

  abstract void list(ParsedModule module, Function function, Edits edits);
}
