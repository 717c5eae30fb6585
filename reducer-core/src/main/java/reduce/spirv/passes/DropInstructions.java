package reduce.spirv.passes;

import java.util.stream.Stream;
import reduce.spirv.grammar.Op;
import reduce.spirv.model.Function;
import reduce.spirv.model.Instruction;
import reduce.spirv.model.SpirvModule;
import reduce.spirv.text.MessageReferences;

/** Deletes an instruction of a function, dead or not. */
record DropInstructions(MessageReferences mentions) implements SpirvPass {
  @Override
  public void list(SpirvModule module, Edits edits) {
    Suspects suspects = new Suspects(mentions, module);
    for (Function function : module.functions()) {
      Stream<Instruction> strays =
          function.prelude().stream().filter(stray -> !stray.is(Op.FUNCTION_PARAMETER));
      Stream.concat(strays, function.body().stream())
          .forEach(i -> edits.cut(i, suspects.of(i), draft -> draft.delete(i)));
    }
  }
}
