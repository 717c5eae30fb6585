package reduce.spirv.edit;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import reduce.spirv.model.Block;
import reduce.spirv.model.Function;
import reduce.spirv.model.Instruction;

/** Local variables, which must open a function's first block. */
final class LocalVariables {
  private LocalVariables() {}

  static Function add(Function function, List<Instruction> variables) {
    if (variables.isEmpty()) {
      return function;
    }
    List<Block> blocks = new ArrayList<>(function.blocks());
    Block entry = blocks.get(0);
    blocks.set(
        0, entry.with(Stream.concat(variables.stream(), entry.instructions().stream()).toList()));
    return function.with(blocks);
  }
}
