package reduce.llvm.passes;

import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.llvm.draft.Draft;
import reduce.llvm.draft.TypeSubstitution;
import reduce.llvm.edit.Change;
import reduce.llvm.ir.Modifier;
import reduce.llvm.ir.Symbol;
import reduce.llvm.ir.Type;
import reduce.llvm.ir.Types;
import reduce.llvm.ir.Variable;
import reduce.llvm.ir.Word;
import reduce.llvm.model.IrModule;

/** Moves to {@code i32} and the default address space, and spells a named structure out. */
final class PlainTypes implements IrPass {
  @Override
  public Stream<Edit<Change>> edits(IrModule module) {
    Edits edits = new Edits();
    Set<String> spaces = new TreeSet<>();

    for (Type type : ModuleTypes.changeable(module)) {
      if (type.integerBits() > 1 && !type.equals(Types.INT)) {
        edits.add(type.text(), "", 0.2, draft -> swap(draft, type, old -> Types.INT));
      } else if (type instanceof Type.Named && module.resolve(type) instanceof Type.Struct) {
        // The body is looked up late, since another edit of the batch may reshape it.
        edits.add(type.text(), "", 0.2, draft -> swap(draft, type, draft::resolve));
      }
    }
    for (Type type : ModuleTypes.of(module)) {
      if (type instanceof Type.Pointer pointer) {
        spaces.add(pointer.space());
      }
    }
    spaces.remove("");
    // A target that has address spaces allows no variable in the default one.
    module.all(Variable.class).forEach(variable -> spaces.remove(variable.addressSpace()));
    spaces.forEach(
        space -> edits.add("addrspace " + space, "", 0.4, draft -> dropSpace(draft, space)));
    return edits.stream();
  }

  private static void swap(Draft draft, Type type, UnaryOperator<Type> plainer) {
    draft.substituteType(TypeSubstitution.swap(type::equals, plainer));
  }

  private static void dropSpace(Draft draft, String space) {
    // An intrinsic has the address spaces of its overload in its name.
    for (Symbol name : draft.entries().keySet()) {
      String plain = name.text().replaceAll("(\\.(?:v\\d+)?p)" + space + "(?!\\d)", "$10");
      if (name.isReserved() && !plain.equals(name.text())) {
        draft.rename(name, new Symbol(plain));
      }
    }
    draft.rewrite(
        term ->
            term instanceof Modifier m
                    && m.kind().equals(Modifier.ADDRESS_SPACE)
                    && m.argument().equals(space)
                ? Word.NOTHING
                : term);
    draft.substituteType(
        TypeSubstitution.swap(
            type -> type instanceof Type.Pointer pointer && pointer.space().equals(space),
            pointer -> new Type.Pointer(((Type.Pointer) pointer).pointee(), "")));
  }
}
