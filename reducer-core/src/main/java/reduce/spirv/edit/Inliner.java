package reduce.spirv.edit;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import reduce.spirv.grammar.Op;
import reduce.spirv.model.Block;
import reduce.spirv.model.Function;
import reduce.spirv.model.Instruction;
import reduce.spirv.model.SpirvModule;

/** Moves functions of one block into their only calls. The instructions keep their ids. */
final class Inliner {
  private final Draft draft;
  private final Map<Integer, Function> callees = new HashMap<>();

  private Inliner(Draft draft) {
    this.draft = draft;
  }

  static SpirvModule run(SpirvModule module, Draft draft) {
    if (draft.inlinedFunctions.isEmpty()) {
      return module;
    }
    Inliner inliner = new Inliner(draft);
    Set<Integer> moved = new HashSet<>();
    for (Function function : module.functions()) {
      if (draft.inlinedFunctions.contains(function.id())) {
        inliner.callees.put(function.id(), function);
        function.instructions().forEach(instruction -> moved.add(instruction.key()));
      }
    }
    return module.without(i -> moved.contains(i.key())).mapFunctions(inliner::expand);
  }

  private Function expand(Function caller) {
    List<Instruction> variables = new ArrayList<>();
    List<Block> blocks = new ArrayList<>();
    for (Block block : caller.blocks()) {
      List<Instruction> expanded = new ArrayList<>();
      block.instructions().forEach(instruction -> expand(instruction, expanded, variables));
      blocks.add(block.with(expanded));
    }
    return LocalVariables.add(caller.with(blocks), variables);
  }

  private void expand(Instruction call, List<Instruction> out, List<Instruction> variables) {
    Function callee = call.is(Op.FUNCTION_CALL) ? callees.remove(call.word(0)) : null;
    if (callee == null) {
      out.add(call);
      return;
    }
    List<Instruction> parameters = callee.parameters();
    for (int i = 0; i < parameters.size() && i + 1 < call.operands().size(); i++) {
      draft.substitution.put(parameters.get(i).result(), call.word(i + 1));
    }
    for (Instruction instruction : callee.body()) {
      expand(instruction, instruction.is(Op.VARIABLE) ? variables : out, variables);
    }
    callee.blocks().stream()
        .flatMap(block -> block.terminator().filter(end -> end.is(Op.RETURN_VALUE)).stream())
        .forEach(end -> draft.substitution.put(call.result(), end.word(0)));
  }
}
