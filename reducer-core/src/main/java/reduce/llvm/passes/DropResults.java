package reduce.llvm.passes;

import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.llvm.edit.Change;
import reduce.llvm.ir.Block;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Local;
import reduce.llvm.ir.Types;
import reduce.llvm.model.IrModule;

/** Makes a function return nothing. */
final class DropResults implements IrPass {
  @Override
  public Stream<Edit<Change>> edits(IrModule module) {
    Edits edits = new Edits();
    module
        .all(Function.class)
        .filter(function -> !function.isBuiltin() && !function.result().equals(Types.VOID))
        .forEach(
            function ->
                edits.add(
                    function,
                    "",
                    returnsValue(function) ? 0.4 : 0.05,
                    draft ->
                        draft.update(
                            Function.class, function.name(), f -> f.withResult(Types.VOID))));
    return edits.stream();
  }

  private static boolean returnsValue(Function function) {
    return function.blocks().stream()
        .map(Block::terminator)
        .anyMatch(exit -> exit.is("ret") && !exit.operation().find(Local.class).isEmpty());
  }
}
