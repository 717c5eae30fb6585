package reduce.llvm.draft;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import reduce.llvm.ir.BlockAddress;
import reduce.llvm.ir.Entity;
import reduce.llvm.ir.Entry;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Local;
import reduce.llvm.ir.Symbol;
import reduce.llvm.model.IrModule;

/** Gives entities and locals their new names. It comes last, since all else goes by the old. */
final class Renaming {
  private Renaming() {}

  /** The finished module; empty if two entities would share a name. */
  static Optional<IrModule> finish(Draft draft) {
    draft.localNames.forEach((function, names) -> renameLocals(draft, function, names));
    Map<Symbol, Symbol> names = draft.names;
    if (names.isEmpty()) {
      return Optional.of(draft.original().next(draft.entries(), names));
    }
    draft.replaceReferences(names);
    Map<Symbol, Entry> renamed = new LinkedHashMap<>();
    draft
        .entries()
        .forEach(
            (old, entry) -> {
              Symbol name = names.getOrDefault(old, old);
              renamed.put(
                  name,
                  name.equals(old)
                      ? entry
                      : new Entry(entry.entity().withName(name), draft.dialect()));
            });
    return Optional.of(draft.original().next(renamed, names))
        .filter(module -> renamed.size() == draft.entries().size());
  }

  private static void renameLocals(Draft draft, Symbol function, Map<Local, Local> names) {
    UnaryOperator<Local> rename = local -> names.getOrDefault(local, local);
    draft.update(Function.class, function, old -> old.renameLocals(rename));
    for (Entity taker : draft.referrers(Set.of(BlockAddress.MARK))) {
      draft.put(
          taker.rewrite(
              term ->
                  term instanceof BlockAddress address && address.function().equals(function)
                      ? new BlockAddress(function, rename.apply(address.block()))
                      : term));
    }
  }
}
