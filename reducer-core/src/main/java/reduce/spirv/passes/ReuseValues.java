package reduce.spirv.passes;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import reduce.spirv.analysis.ModuleTraits;
import reduce.spirv.analysis.Types;
import reduce.spirv.grammar.Op;
import reduce.spirv.model.Block;
import reduce.spirv.model.Function;
import reduce.spirv.model.Instruction;
import reduce.spirv.model.SpirvModule;

/** Replaces a value by one at hand: its own operand, what was just stored, or a parameter. */
record ReuseValues() implements SpirvPass {
  @Override
  public void list(SpirvModule module, Edits edits) {
    Types types = Types.of(module);
    for (Function function : module.functions()) {
      Map<Integer, Integer> parameters = new HashMap<>();
      for (Instruction parameter : function.parameters()) {
        Integer first = parameters.putIfAbsent(parameter.type(), parameter.result());
        if (first != null
            && ModuleTraits.of(module).hasFreeSignature(function)
            && isUsed(parameter, module)) {
          edits.add(parameter, "", 0.3, draft -> draft.replaceParameter(parameter, first));
        }
      }
      offerForUndefined(function, parameters, module, edits);
      for (Block block : function.blocks()) {
        Map<Integer, Integer> stored = new HashMap<>();
        Map<Integer, Integer> earliest = new HashMap<>();
        for (Instruction value : block.body()) {
          if (value.is(Op.STORE)) {
            stored.put(value.word(0), value.word(1));
          } else if ((types.isPlain(value.type()) || types.isPointer(value.type()))
              && isUsed(value, module)) {
            Set<Integer> others = new LinkedHashSet<>(operands(value, module));
            others.add(value.is(Op.LOAD) ? stored.getOrDefault(value.word(0), 0) : 0);
            others.add(
                parameters.getOrDefault(value.type(), earliest.getOrDefault(value.type(), 0)));
            offer(value, others, module, edits);
            if (types.isPlain(value.type()) || value.is(Op.VARIABLE)) {
              earliest.putIfAbsent(value.type(), value.result());
            }
          }
        }
      }
    }
  }

  private static void offerForUndefined(
      Function function, Map<Integer, Integer> parameters, SpirvModule module, Edits edits) {
    Map<Integer, List<Instruction>> users = new LinkedHashMap<>();
    for (Instruction user : function.body()) {
      user.ids().stream()
          .filter(id -> module.defines(id, Op.UNDEF) && parameters.containsKey(module.typeOf(id)))
          .distinct()
          .forEach(id -> users.computeIfAbsent(id, first -> new ArrayList<>()).add(user));
    }
    users.forEach(
        (id, here) -> {
          if (here.size() == module.users(id).size()) {
            int parameter = parameters.getOrDefault(module.typeOf(id), 0);
            Instruction undefined = module.definition(id).orElseThrow();
            edits.add(undefined, "", 0.2, draft -> draft.substitute(undefined, parameter));
          }
        });
  }

  private static boolean isUsed(Instruction value, SpirvModule module) {
    return !module.users(value.result()).stream().allMatch(Instruction::isAnnotation);
  }

  /** Of a phi, only the value of its one edge is sure to dominate it. */
  private static List<Integer> operands(Instruction value, SpirvModule module) {
    return value.is(Op.PHI) && value.operands().size() > 2
        ? List.of()
        : value.ids().stream().filter(id -> !module.defines(id, Op.FUNCTION)).toList();
  }

  private static void offer(
      Instruction value, Set<Integer> others, SpirvModule module, Edits edits) {
    for (int other : others) {
      // An OpUndef is what the users get when the value is simply dropped.
      if (module.typeOf(other) == value.type() && !module.defines(other, Op.UNDEF)) {
        edits.add(value, "%" + other, 0.4, draft -> draft.substitute(value, other));
      }
    }
  }
}
