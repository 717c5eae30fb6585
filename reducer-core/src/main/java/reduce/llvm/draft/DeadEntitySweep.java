package reduce.llvm.draft;

import java.util.Set;
import reduce.llvm.ir.Symbol;

/**
 * Deletes the types, metadata nodes, attribute groups and comdats that nothing refers to. No tool
 * ever sees those. Unused functions and variables can be the trigger, so they take an edit.
 */
final class DeadEntitySweep {
  private DeadEntitySweep() {}

  static void run(Draft draft) {
    Set<Symbol> live =
        draft.reachableFrom(
            draft.entries().keySet().stream()
                .filter(name -> isRoot(name) && !draft.released.contains(name)));
    draft.entries().keySet().retainAll(live);
  }

  private static boolean isRoot(Symbol name) {
    return name.isMetadata()
        ? !name.isNumbered()
        : !name.isType() && !name.isAttributeGroup() && !name.isComdat();
  }
}
