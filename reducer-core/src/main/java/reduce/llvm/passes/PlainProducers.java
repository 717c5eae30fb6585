package reduce.llvm.passes;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import reduce.llvm.ir.Block;
import reduce.llvm.ir.Dialect;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Instruction;
import reduce.llvm.ir.Opcodes;
import reduce.llvm.ir.Operand;
import reduce.llvm.ir.Operation;
import reduce.llvm.ir.Type;
import reduce.llvm.ir.Types;
import reduce.llvm.model.IrModule;

/**
 * Puts plain arithmetic in the place of an instruction that only has to compute something, or to be
 * there.
 */
final class PlainProducers extends FunctionPass {
  private static final Set<String> COMMON =
      Set.of("i1", "i8", "i16", "i32", "i64", "float", "double");

  private final Suspects suspects;

  PlainProducers(Suspects suspects) {
    this.suspects = suspects;
  }

  @Override
  void list(IrModule module, Function function, Edits edits) {
    boolean takesFiller = function.instructions().size() > 2 && UnlikelyEdits.isShort(function);
    for (Block block : function.blocks()) {
      List<Instruction> body = block.isPad() ? List.of() : block.beforeTerminator();
      for (int i = 0; i < body.size(); i++) {
        Instruction instruction = body.get(i);
        // No phi may follow another kind of instruction.
        if (!block.instructions().get(i + 1).isPhi() && !suspects.include(instruction)) {
          type(function, instruction, takesFiller)
              .ifPresent(
                  type ->
                      edits.swap(
                          function,
                          instruction,
                          plainest(type, module.dialect()),
                          UnlikelyEdits.RISK));
        }
      }
    }
  }

  private static Operation plainest(Type type, Dialect dialect) {
    Operand zero = Operand.zero(type);
    if (type.lane().integerBits() > 0) {
      return Operation.of("add", zero, zero);
    }
    // An LLVM that leaves numbers out may be too old for fneg.
    return dialect.silentNumbers() ? Operation.of("fadd", zero, zero) : Operation.of("fneg", zero);
  }

  private static Optional<Type> type(
      Function function, Instruction instruction, boolean takesFiller) {
    Operation operation = instruction.operation();
    if (Opcodes.BINARY.contains(operation.opcode()) || operation.isDebugInfo()) {
      return Optional.empty();
    }
    boolean isUsed = !function.uses().users(instruction.id()).isEmpty();
    return isUsed
        ? function.uses().type(instruction.id()).filter(PlainProducers::isCommon)
        : Optional.of(Types.INT).filter(filler -> takesFiller);
  }

  /** Arithmetic on another type may be unsupported in itself. */
  private static boolean isCommon(Type type) {
    return COMMON.contains(type.lane().text());
  }
}
