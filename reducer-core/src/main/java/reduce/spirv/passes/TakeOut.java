package reduce.spirv.passes;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import reduce.spirv.analysis.Types;
import reduce.spirv.grammar.Op;
import reduce.spirv.model.Instruction;
import reduce.spirv.model.SpirvModule;

/**
 * Takes an instruction out, and gives its users an undefined value, one of its operands or another
 * value of its type. Stores, calls and variables come last, since much other code goes with them.
 */
record TakeOut() implements SpirvPass {
  @Override
  public void list(SpirvModule module, Edits edits) {
    Types types = Types.of(module);
    Comparator<Instruction> harmlessFirst =
        Comparator.comparing(
            instruction ->
                instruction.is(Op.STORE)
                    || instruction.is(Op.FUNCTION_CALL)
                    || types.isPointer(instruction.type()));
    List<Instruction> instructions =
        module.functions().stream()
            .flatMap(function -> function.body().stream())
            .filter(instruction -> !instruction.isNote() && !instruction.isRemark())
            .sorted(harmlessFirst)
            .toList();
    for (Instruction instruction : instructions) {
      int type = instruction.type();
      edits.add(instruction, "", 1, draft -> draft.delete(instruction));
      if (!types.isPlain(type) || instruction.is(Op.PHI)) {
        continue;
      }
      Stream<Integer> parameters =
          module.owner(instruction).orElseThrow().parameters().stream().map(Instruction::result);
      Stream.concat(instruction.ids().stream(), parameters)
          .filter(id -> module.typeOf(id) == type && !module.defines(id, Op.FUNCTION))
          .distinct()
          .forEach(
              id ->
                  edits.add(instruction, "%" + id, 1, draft -> draft.substitute(instruction, id)));
    }
  }
}
