package reduce.llvm.passes;

import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.llvm.edit.Change;
import reduce.llvm.model.Definition;
import reduce.llvm.model.IrModule;
import reduce.llvm.model.Symbol;

/** Deletes the source's name, the data layout, module-level assembly and named metadata. */
final class DropDirectives implements IrPass {
  @Override
  public Stream<Edit<Change>> edits(IrModule module) {
    Edits edits = new Edits();
    for (Definition definition : module.all(Definition.class).toList()) {
      Symbol name = definition.name();
      boolean isDirective =
          Character.isLetter(name.text().charAt(0)) && !name.equals(ShortenTarget.TRIPLE);
      boolean isList = name.isMetadata() && !name.isNumbered() && !DebugInfo.needs(module, name);
      if (isDirective || isList) {
        edits.add(
            definition,
            "",
            name.equals(ShortenTarget.LAYOUT) ? 0.05 : 0.015,
            draft -> draft.remove(name));
      }
    }
    return edits.stream();
  }
}
