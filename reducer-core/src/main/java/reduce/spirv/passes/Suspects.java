package reduce.spirv.passes;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import reduce.spirv.model.Instruction;
import reduce.spirv.model.SpirvModule;
import reduce.spirv.text.MessageReferences;

/** The instructions of a module that the failure's text names, or that are like those it names. */
public final class Suspects {
  private final MessageReferences mentions;
  private final Set<Integer> namedKeys = new HashSet<>();
  private final Set<Integer> globalValues = new HashSet<>();

  public Suspects(MessageReferences mentions, SpirvModule module) {
    this.mentions = mentions;
    mentions.in(module).forEach(named -> namedKeys.add(named.key()));
    for (Instruction global : module.globals()) {
      if (global.type() != 0 && of(global) != Suspicion.NONE) {
        globalValues.add(global.result());
      }
    }
  }

  public Suspicion of(Instruction instruction) {
    if (namedKeys.contains(instruction.key())) {
      return Suspicion.NAMED;
    }
    return mentions.hasOpcode(instruction.opcode())
            || (!globalValues.isEmpty()
                && instruction.ids().stream().anyMatch(globalValues::contains))
        ? Suspicion.ALIKE
        : Suspicion.NONE;
  }

  Suspicion of(List<Instruction> instructions) {
    return instructions.stream()
        .map(this::of)
        .max(Comparator.naturalOrder())
        .orElse(Suspicion.NONE);
  }
}
