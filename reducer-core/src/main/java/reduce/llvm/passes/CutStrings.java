package reduce.llvm.passes;

import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.llvm.draft.TypeSubstitution;
import reduce.llvm.edit.Change;
import reduce.llvm.ir.Type;
import reduce.llvm.ir.Variable;
import reduce.llvm.model.IrModule;

/** A detour: cuts characters from the middle of a string of which both ends are needed. */
final class CutStrings implements IrPass {
  private static final int LONGEST = 256;

  @Override
  public Stream<Edit<Change>> edits(IrModule module) {
    Edits edits = new Edits();
    for (Variable variable : module.all(Variable.class).toList()) {
      if (variable.content().value().text().startsWith("c\"")
          && variable.content().type() instanceof Type.Sequence type
          && type.length() <= LONGEST) {
        list(type, edits);
      }
    }
    return edits.stream();
  }

  private static void list(Type.Sequence type, Edits edits) {
    for (long size = type.length() / 4; size > 0; size /= 2) {
      // The last character ends the string.
      for (long end = type.length() - 2; end > size; end -= size) {
        TypeSubstitution cut = TypeSubstitution.dropElements(type::equals, end - size, end);
        edits.add(type.text(), size + " before " + end, 0.5, draft -> draft.substituteType(cut));
      }
    }
  }
}
