package reduce.spirv.passes;

import java.util.Comparator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import reduce.spirv.analysis.Types;
import reduce.spirv.grammar.Op;
import reduce.spirv.model.Instruction;
import reduce.spirv.model.SpirvModule;

/**
 * Takes an instruction out. Its users get one of its operands or a parameter, or else an undefined
 * value. Stores, calls and pointers come last, since much other code goes with them.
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
      BiConsumer<String, Stream<Integer>> substitute =
          (variant, ids) ->
              ids.filter(id -> types.isPlain(type) && module.typeOf(id) == type)
                  .filter(id -> !module.defines(id, Op.FUNCTION))
                  .forEach(
                      id ->
                          edits.add(
                              instruction, variant, 1, draft -> draft.substitute(instruction, id)));
      substitute.accept(
          "operand", instruction.ids().stream().filter(id -> !instruction.is(Op.PHI)));
      substitute.accept(
          "parameter",
          module.owner(instruction).orElseThrow().parameters().stream().map(Instruction::result));
      edits.add(instruction, "undefined", 1, draft -> draft.delete(instruction));
    }
  }
}
