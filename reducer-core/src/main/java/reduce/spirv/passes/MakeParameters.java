package reduce.spirv.passes;

import java.util.List;
import reduce.spirv.analysis.ModuleTraits;
import reduce.spirv.analysis.Types;
import reduce.spirv.model.Function;
import reduce.spirv.model.Instruction;
import reduce.spirv.model.SpirvModule;

/** Turns a value into a parameter, which unlike an OpUndef gives a tool nothing to fold. */
record MakeParameters() implements SpirvPass {
  @Override
  public void list(SpirvModule module, Edits edits) {
    ModuleTraits traits = ModuleTraits.of(module);
    Types types = Types.of(module);
    for (Function function : module.functions()) {
      if (!traits.hasFreeSignature(function)
          || !traits.calls(function).isEmpty()
          || (traits.isShader() && traits.isEntry(function))) {
        continue;
      }
      for (Instruction value : function.body()) {
        boolean fits =
            traits.isShader()
                ? types.isPlain(value.type())
                : value.type() != 0 && !types.isVoid(value.type());
        List<Instruction> users = module.users(value.result());
        if (fits && !users.stream().allMatch(Instruction::isAnnotation)) {
          edits.add(
              value,
              "",
              0.3,
              draft -> {
                users.stream().filter(Instruction::isAnnotation).forEach(draft::delete);
                draft.makeParameter(function, value);
              });
        }
      }
    }
  }
}
