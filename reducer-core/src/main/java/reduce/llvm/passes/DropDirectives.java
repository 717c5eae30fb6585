package reduce.llvm.passes;

import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.llvm.edit.Change;
import reduce.llvm.ir.Symbol;
import reduce.llvm.model.IrModule;

/** Deletes the source's name, the data layout, module-level assembly and named metadata. */
final class DropDirectives implements IrPass {
  @Override
  public Stream<Edit<Change>> edits(IrModule module) {
    Edits edits = new Edits();
    for (Symbol name : module.entries().keySet()) {
      boolean isDirective = name.isDirective() && !name.equals(ShortenTarget.TRIPLE);
      boolean isList = name.isMetadata() && !name.isNumbered() && !DebugInfo.needs(module, name);
      if (isDirective || isList) {
        edits.add(
            name.text(),
            "",
            name.equals(ShortenTarget.LAYOUT) ? 0.05 : 0.015,
            draft -> draft.remove(name));
      }
    }
    return edits.stream();
  }
}
