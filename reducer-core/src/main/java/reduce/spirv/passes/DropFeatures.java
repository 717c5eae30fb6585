package reduce.spirv.passes;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import reduce.spirv.analysis.ModuleTraits;
import reduce.spirv.analysis.RequiredFeatures;
import reduce.spirv.model.Instruction;
import reduce.spirv.model.SpirvModule;

/** Deletes a capability or an extension that nothing in the module needs. */
record DropFeatures() implements SpirvPass {
  @Override
  public void list(SpirvModule module, Edits edits) {
    List<Instruction> features = RequiredFeatures.features(module);
    List<Instruction> distinct = features.stream().map(f -> f.withKey(0)).distinct().toList();
    Set<Instruction> seen = new HashSet<>();
    for (Instruction feature : features) {
      if (!seen.add(feature.withKey(0)) || isSpare(feature.withKey(0), distinct, module)) {
        edits.add(feature, "", 0.1, draft -> draft.delete(feature));
      }
    }
  }

  /** One that is needed stays even if another implies it: the other would mislead a reader. */
  private static boolean isSpare(Instruction feature, List<Instruction> all, SpirvModule module) {
    String name = feature.operand(0).name();
    List<Instruction> others = all.stream().filter(other -> !other.equals(feature)).toList();
    List<Instruction> unrelated =
        others.stream()
            .filter(other -> !ModuleTraits.withImplied(List.of(other)).contains(name))
            .toList();
    return RequiredFeatures.of(module).areMetBy(unrelated);
  }
}
