package reduce.spirv.passes;

import java.util.LinkedHashSet;
import reduce.spirv.analysis.ModuleTraits;
import reduce.spirv.analysis.Types;
import reduce.spirv.edit.Draft;
import reduce.spirv.grammar.Op;
import reduce.spirv.model.Function;
import reduce.spirv.model.Instruction;
import reduce.spirv.model.Operand;
import reduce.spirv.model.SpirvModule;

/**
 * Where an instruction matters only as the user of a value, returns or copies that value instead.
 */
record PlainUsers() implements SpirvPass {
  @Override
  public void list(SpirvModule module, Edits edits) {
    ModuleTraits traits = ModuleTraits.of(module);
    Types types = Types.of(module);
    for (Function function : module.functions()) {
      boolean mayReturn =
          function.blocks().size() == 1
              && !traits.isEntry(function)
              && traits.hasFreeSignature(function)
              && traits.calls(function).isEmpty();
      for (Instruction user : function.body()) {
        if (user.isRemark() || !module.users(user.result()).isEmpty()) {
          continue;
        }
        for (int value : new LinkedHashSet<>(user.ids())) {
          int type = module.typeOf(value);
          if (!types.isPlain(type)
              || module.defines(value, Op.UNDEF)
              || module.defines(value, Op.FUNCTION)) {
            continue;
          }
          if (mayReturn) {
            edits.add(
                user,
                "return %" + value,
                0.5,
                draft -> returnInstead(draft, function, user, value));
          } else if (!user.is(Op.PHI) && !user.is(Op.VARIABLE)) {
            edits.add(
                user,
                "copy %" + value,
                0.5,
                draft -> draft.replace(user, copy(draft, type, value)));
          }
        }
      }
    }
  }

  private static void returnInstead(Draft draft, Function function, Instruction user, int value) {
    draft.delete(user);
    draft.setResult(function, value);
  }

  private static Instruction copy(Draft draft, int type, int value) {
    return Instruction.of(Op.COPY_OBJECT, type, draft.freshId(), Operand.id(value));
  }
}
