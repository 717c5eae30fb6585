package reduce.llvm.passes;

import java.util.List;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Instruction;

/** Edits that seldom succeed cost a call each, so only short functions get them. */
final class UnlikelyEdits {
  static final double RISK = 0.9;

  private static final int FEWEST_INSTRUCTIONS = 3;
  private static final int MOST_INSTRUCTIONS = 12;

  private UnlikelyEdits() {}

  static boolean isShort(Function function) {
    return function.removableInstructions().size() <= MOST_INSTRUCTIONS;
  }

  /**
   * The instructions of a function that is short, but not so short that single steps do as well.
   */
  static List<Instruction> in(Function function) {
    List<Instruction> all = function.removableInstructions();
    return all.size() >= FEWEST_INSTRUCTIONS && all.size() <= MOST_INSTRUCTIONS ? all : List.of();
  }
}
