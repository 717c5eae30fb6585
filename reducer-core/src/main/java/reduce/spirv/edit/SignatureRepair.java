package reduce.spirv.edit;

import java.util.ArrayList;
import java.util.List;
import reduce.spirv.grammar.Op;
import reduce.spirv.model.Block;
import reduce.spirv.model.Function;
import reduce.spirv.model.Instruction;
import reduce.spirv.model.Operand;
import reduce.spirv.model.SpirvModule;

/** Changes parameters and results, and makes function types, calls and returns match. */
final class SignatureRepair {
  private final SpirvModule module;
  private final Draft draft;

  private SignatureRepair(SpirvModule module, Draft draft) {
    this.module = module;
    this.draft = draft;
  }

  static SpirvModule run(SpirvModule module, Draft draft) {
    if (draft.droppedParameters.isEmpty()
        && draft.addedParameters.isEmpty()
        && draft.results.isEmpty()) {
      return module;
    }

    SignatureRepair repair = new SignatureRepair(module, draft);
    return module.mapFunctions(repair::fitFunction).map(repair::fitCall);
  }

  private Function fitFunction(Function function) {
    List<Instruction> prelude = new ArrayList<>(function.prelude());
    boolean isChanged = prelude.removeIf(this::isDropped);
    isChanged |= prelude.addAll(draft.addedParameters.getOrDefault(function.id(), List.of()));
    Integer result = draft.results.get(function.id());
    if (!isChanged && result == null) {
      return function;
    }
    int returnType = result == null ? function.returnType() : typeOf(result);
    List<Operand> signature = new ArrayList<>(List.of(Operand.id(returnType)));
    prelude.stream()
        .filter(instruction -> instruction.is(Op.FUNCTION_PARAMETER))
        .forEach(parameter -> signature.add(Operand.id(parameter.type())));
    int type = draft.declarations.declare(Op.TYPE_FUNCTION, 0, signature);
    List<Block> blocks = function.blocks();
    return new Function(
        function.head().withType(returnType).withWord(1, type),
        prelude,
        result == null ? blocks : blocks.stream().map(block -> returning(block, result)).toList(),
        function.end());
  }

  private boolean isDropped(Instruction parameter) {
    return draft.droppedParameters.contains(parameter.result());
  }

  private int typeOf(int result) {
    return result == 0 ? draft.declare(Op.TYPE_VOID, 0) : draft.original.typeOf(result);
  }

  private static Block returning(Block block, int value) {
    Instruction end =
        value == 0
            ? Instruction.of(Op.RETURN, 0, 0)
            : Instruction.of(Op.RETURN_VALUE, 0, 0, Operand.id(value));
    return block.with(
        block.instructions().stream()
            .map(old -> old.is(Op.RETURN) || old.is(Op.RETURN_VALUE) ? end.withKey(old.key()) : old)
            .toList());
  }

  private Instruction fitCall(Instruction call) {
    Function callee = call.is(Op.FUNCTION_CALL) ? module.function(call.word(0)).orElse(null) : null;
    if (callee == null) {
      return call;
    }
    List<Instruction> parameters = callee.parameters();
    Instruction fitted =
        call.without(i -> i > 0 && i <= parameters.size() && isDropped(parameters.get(i - 1)));
    // Under a new id, so that the users of the old one get a stand-in.
    return draft.results.containsKey(callee.id())
        ? fitted.withType(typeOf(0)).withResult(draft.freshId())
        : fitted;
  }
}
