package reduce.llvm.draft;

import java.util.ArrayList;
import java.util.List;
import reduce.llvm.ir.Block;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Instruction;
import reduce.llvm.ir.Local;
import reduce.llvm.ir.Modifier;
import reduce.llvm.ir.Operand;
import reduce.llvm.ir.Operation;
import reduce.llvm.ir.Term;
import reduce.llvm.ir.Type;
import reduce.llvm.ir.Types;

/**
 * The parameters and results that edits make up to feed or keep an instruction. Each goes with its
 * instruction: left behind, it would move a type from the code into a signature.
 */
public final class Placeholders {
  private Placeholders() {}

  static Operand parameter(Type type, Local id) {
    return new Operand(type, List.of(Modifier.STAND_IN), id);
  }

  /** The function with a result that lasts as long as it returns something that it computes. */
  public static Function withResult(Function function, Type type) {
    Function retyped = function.withResult(type);
    List<Term> prefix = new ArrayList<>(retyped.prefix());
    prefix.add(Modifier.STAND_IN);
    return retyped.withModifiers(prefix, retyped.suffix());
  }

  static Function withoutIdle(Function function) {
    if (!function.isDefined()) {
      return function;
    }
    Function rest =
        function.prefix().contains(Modifier.STAND_IN) && !returnsComputedValue(function)
            ? function.withResult(Types.VOID)
            : function;
    List<Operand> busy =
        rest.parameters().stream()
            .filter(
                p -> !p.attributes().contains(Modifier.STAND_IN) || hasRealUser(rest, p.local()))
            .toList();
    return busy.size() == rest.parameters().size() ? rest : rest.withParameters(busy);
  }

  static boolean hasRealUser(Function function, Local value) {
    return function.uses().users(value).stream()
        .map(Instruction::operation)
        .anyMatch(user -> !user.isDebugInfo() && !user.isLifetimeMarker());
  }

  private static boolean returnsComputedValue(Function function) {
    return function.blocks().stream()
        .map(Block::terminator)
        .filter(exit -> exit.is("ret"))
        .flatMap(exit -> exit.operation().operands().stream())
        .map(Operand::value)
        .anyMatch(v -> v instanceof Operation || function.uses().definition(v).isPresent());
  }
}
