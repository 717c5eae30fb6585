package reduce.spirv.model;

import java.util.HashMap;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import reduce.spirv.grammar.OperandKind;

/** The ids that spirv-as would give: from 1 up, in the order in which the words first name them. */
public final class Numbering {
  private final SpirvModule module;
  private final Map<Integer, Integer> numbers = new HashMap<>();

  public Numbering(SpirvModule module) {
    this.module = module;
    for (Instruction instruction : module.instructions()) {
      meet(instruction.type());
      meet(instruction.result());
      for (Operand operand : instruction.operands()) {
        meet(operand.isId() ? operand.word() : 0);
      }
    }
  }

  private void meet(int id) {
    if (id != 0) {
      numbers.putIfAbsent(id, numbers.size() + 1);
    }
  }

  /** Whether the module has these ids already, so that names can stand for them. */
  public boolean isInPlace() {
    return module.header().bound() == numbers.size() + 1
        && numbers.entrySet().stream().allMatch(entry -> entry.getKey().equals(entry.getValue()));
  }

  /** Whether no unexplained word could be an id, which renumbering would leave behind. */
  public boolean isSafe() {
    return module.instructions().stream()
        .flatMap(instruction -> instruction.operands().stream())
        .noneMatch(
            operand -> operand.kind() == OperandKind.OPAQUE && numbers.containsKey(operand.word()));
  }

  public SpirvModule renumbered() {
    IntUnaryOperator number = id -> numbers.getOrDefault(id, 0);
    return new SpirvModule(
        module.header().withBound(numbers.size() + 1),
        module.instructions().stream()
            .map(old -> old.mapUses(number).withResult(number.applyAsInt(old.result())))
            .toList());
  }
}
