package reduce.llvm.passes;

import java.util.Iterator;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.llvm.edit.Change;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Symbol;
import reduce.llvm.ir.Type;
import reduce.llvm.ir.Types;
import reduce.llvm.model.IrModule;

/** Gives a builtin an ordinary name, after which its parameters and its result may go. */
record DemoteBuiltins(Suspects suspects) implements IrPass {
  @Override
  public Stream<Edit<Change>> edits(IrModule module) {
    Iterator<Symbol> names = PlainNames.free(module, "@x").iterator();
    Edits edits = new Edits();
    for (Function builtin : module.all(Function.class).filter(this::mayBeDemoted).toList()) {
      Symbol name = names.next();
      edits.add(
          builtin,
          "",
          0.7,
          draft -> {
            draft.dropModifiers(builtin.name(), "immarg");
            draft.rename(builtin.name(), name);
          });
    }
    return edits.stream();
  }

  /** Only an intrinsic may take metadata or a token. */
  private boolean mayBeDemoted(Function function) {
    return function.isBuiltin()
        && !suspects.include(function.name())
        && function.type().parameters().stream().allMatch(Type::isData)
        && !function.result().equals(Types.TOKEN);
  }
}
