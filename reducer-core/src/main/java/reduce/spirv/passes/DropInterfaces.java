package reduce.spirv.passes;

import java.util.HashSet;
import java.util.Set;
import reduce.spirv.grammar.Op;
import reduce.spirv.model.Instruction;
import reduce.spirv.model.Operand;
import reduce.spirv.model.SpirvModule;

/** Takes a variable that no code uses out of an entry point's interface. */
record DropInterfaces() implements SpirvPass {
  @Override
  public void list(SpirvModule module, Edits edits) {
    Set<Integer> used = new HashSet<>();
    module.instructions().stream()
        .filter(user -> !user.is(Op.ENTRY_POINT) && !user.isAnnotation())
        .forEach(user -> user.forEachUse(used::add));
    for (Instruction entry : module.globals(Op.ENTRY_POINT)) {
      for (int variable : entry.ids().stream().skip(1).distinct().toList()) {
        if (!used.contains(variable)) {
          // An alternative to deleting the variable, which does this too.
          String node = module.definition(variable).map(Edits::name).orElse("%" + variable);
          edits.add(node, Edits.name(entry), 0.2, d -> d.update(entry, e -> unlist(e, variable)));
        }
      }
    }
  }

  private static Instruction unlist(Instruction entry, int variable) {
    return entry.without(i -> i > 1 && entry.operand(i).equals(Operand.id(variable)));
  }
}
