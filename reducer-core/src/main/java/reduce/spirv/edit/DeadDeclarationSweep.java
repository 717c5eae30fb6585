package reduce.spirv.edit;

import java.util.HashSet;
import java.util.Set;
import reduce.spirv.analysis.Liveness;
import reduce.spirv.model.SpirvModule;

/**
 * Drops the declarations that the changes have left unused. One that was unused before stays until
 * an edit asks, since it can be the trigger.
 */
final class DeadDeclarationSweep {
  private DeadDeclarationSweep() {}

  static SpirvModule run(SpirvModule module, Draft draft) {
    Liveness liveness = new Liveness(module);
    Liveness.unused(draft.original).forEach(root -> liveness.keep(root.result()));
    if (draft.keepsDeclarations) {
      draft.original.globals().forEach(global -> liveness.keep(global.result()));
    }
    Set<Integer> dead = new HashSet<>();
    module.globals().stream().filter(liveness::isDead).forEach(global -> dead.add(global.result()));
    return dead.isEmpty()
        ? module
        : module.without(i -> dead.contains(i.isAnnotation() ? i.word(0) : i.result()));
  }
}
