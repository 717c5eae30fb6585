package reduce.llvm.passes;

import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.llvm.edit.Change;
import reduce.llvm.edit.Draft;
import reduce.llvm.edit.Reshape;
import reduce.llvm.model.IrModule;
import reduce.llvm.model.Modifier;
import reduce.llvm.model.Type;
import reduce.llvm.model.Types;
import reduce.llvm.model.Variable;
import reduce.llvm.model.Word;

/** Moves to {@code i32} and the default address space, and spells a named structure out. */
final class PlainTypes implements IrPass {
  @Override
  public Stream<Edit<Change>> edits(IrModule module) {
    Edits edits = new Edits();
    Set<String> spaces = new TreeSet<>();
    module.all(Variable.class).forEach(variable -> spaces.add(variable.addressSpace()));
    for (Type type : ModuleTypes.changeable(module)) {
      if (type.integerBits() > 1 && !type.equals(Types.INT)) {
        swap(edits, type, Types.INT);
      } else if (type instanceof Type.Named && module.resolve(type) instanceof Type.Struct body) {
        swap(edits, type, body);
      } else if (type instanceof Type.Pointer pointer) {
        spaces.add(pointer.space());
      }
    }
    spaces.remove("");
    spaces.forEach(
        space -> edits.add("addrspace " + space, "", 0.4, draft -> dropSpace(draft, space)));
    return edits.stream();
  }

  private static void swap(Edits edits, Type type, Type plainer) {
    edits.add(
        type.text(), "", 0.2, draft -> draft.reshape(Reshape.swap(type::equals, old -> plainer)));
  }

  private static void dropSpace(Draft draft, String space) {
    draft.rewrite(
        term ->
            term instanceof Modifier m
                    && m.kind().equals(Modifier.ADDRESS_SPACE)
                    && m.argument().equals(space)
                ? Word.NOTHING
                : term);
    draft.reshape(
        Reshape.swap(
            type -> type instanceof Type.Pointer pointer && pointer.space().equals(space),
            pointer -> new Type.Pointer(((Type.Pointer) pointer).pointee(), "")));
  }
}
