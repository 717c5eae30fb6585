package reduce.llvm.passes;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.llvm.draft.Draft;
import reduce.llvm.edit.Change;
import reduce.llvm.ir.Block;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Instruction;
import reduce.llvm.ir.Symbol;
import reduce.llvm.model.IrModule;

/** Moves the one block of a function that nothing refers to into the start of another function. */
final class MergeFunctions implements IrPass {
  /** More than a few are for the passes that delete them. */
  private static final int MOST_FUNCTIONS = 4;

  @Override
  public Stream<Edit<Change>> edits(IrModule module) {
    List<Function> functions = module.functions().toList();
    Edits edits = new Edits();
    for (Function guest : functions.size() <= MOST_FUNCTIONS ? functions : List.<Function>of()) {
      if (guest.blocks().size() == 1 && module.referrers(Set.of(guest.name())).isEmpty()) {
        functions.stream()
            .filter(
                host -> !host.name().equals(guest.name()) && (host.isKernel() || !guest.isKernel()))
            .findFirst()
            .ifPresent(
                host ->
                    edits.add(
                        "merged functions",
                        guest.name().text(),
                        0.4,
                        draft -> merge(draft, guest.name(), host.name())));
      }
    }
    return edits.stream();
  }

  private static void merge(Draft draft, Symbol guestName, Symbol hostName) {
    Function guest = draft.find(Function.class, guestName).filter(Function::isDefined).orElse(null);
    Function host = draft.find(Function.class, hostName).filter(Function::isDefined).orElse(null);
    if (guest == null || host == null) {
      return;
    }
    // Its locations are in a scope that is about to go.
    Function moved =
        ((Function) DebugInfo.strip(guest))
            .renameLocals(local -> local.derive("from" + guestName.text()));
    moved.parameters().forEach(parameter -> draft.body(hostName).makeParameter(parameter.local()));
    List<Block> blocks = new ArrayList<>(host.blocks());
    List<Instruction> start = new ArrayList<>(moved.blocks().get(0).beforeTerminator());
    start.addAll(blocks.get(0).instructions());
    blocks.set(0, blocks.get(0).with(start));
    draft.put(host.withBlocks(blocks));
    draft.remove(guestName);
  }
}
