package reduce.spirv.edit;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import reduce.spirv.analysis.FlowGraph;
import reduce.spirv.grammar.Op;
import reduce.spirv.model.Block;
import reduce.spirv.model.Function;
import reduce.spirv.model.Instruction;
import reduce.spirv.model.SpirvModule;

/** Runs each block of a function once, in an order in which every value precedes its users. */
final class Flattener {
  private Flattener() {}

  static SpirvModule run(SpirvModule module, Draft draft) {
    if (draft.flattenedFunctions.isEmpty()) {
      return module;
    }
    return module.mapFunctions(
        f -> draft.flattenedFunctions.contains(f.id()) && f.hasBody() ? flatten(f, draft) : f);
  }

  private static Function flatten(Function function, Draft draft) {
    List<Instruction> body = new ArrayList<>();
    Set<Integer> earlier = new HashSet<>();
    Instruction end = null;
    for (Block block : FlowGraph.of(function).order()) {
      for (Instruction instruction : block.body()) {
        if (instruction.is(Op.PHI)) {
          forward(instruction, earlier, draft);
        } else {
          body.add(instruction);
        }
      }
      earlier.add(block.id());
      if (block.endsIn(Op.RETURN) || block.endsIn(Op.RETURN_VALUE)) {
        end = block.terminator().orElseThrow();
      }
    }
    if (end == null) {
      throw new Conflict("the function never returns");
    }
    body.add(end);
    return function.with(List.of(function.blocks().get(0).with(body)));
  }

  private static void forward(Instruction phi, Set<Integer> earlier, Draft draft) {
    for (int i = 0; i < phi.operands().size(); i += 2) {
      if (earlier.contains(phi.word(i + 1))) {
        draft.substitution.put(phi.result(), phi.word(i));
        return;
      }
    }
  }
}
