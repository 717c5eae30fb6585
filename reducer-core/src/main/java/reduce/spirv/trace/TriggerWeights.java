package reduce.spirv.trace;

import java.util.Set;
import reduce.origin.Shortlist;
import reduce.spirv.grammar.Op;
import reduce.spirv.model.Function;
import reduce.spirv.model.Instruction;
import reduce.spirv.model.SpirvModule;
import reduce.spirv.passes.Suspects;
import reduce.spirv.passes.Suspicion;

/**
 * How likely an instruction of a result is to be the trigger, and not only there to hold it or to
 * use it. The numbers are guesses, and only their order is meant.
 */
record TriggerWeights(Suspects suspects, SpirvModule result) {
  private static final double FRAME = 0.5;
  private static final double GLUE = 1;
  private static final double SUPPORT = 2;
  private static final double COMMON = 3;
  private static final double UNUSUAL = 5;
  private static final Set<String> BASIC = Set.of("Addresses", "Kernel", "Linkage", "Shader");

  /** Of an instruction as it is now, given what it was in the input. */
  double of(Instruction now, Instruction was) {
    if (now.opcode() != was.opcode()) {
      return FRAME;
    }
    double own = byOpcode(now);
    // The validator names a function for what is wrong inside it.
    Suspicion suspicion = own == 0 || now.is(Op.FUNCTION) ? Suspicion.NONE : suspects.of(was);
    return own
        + (!now.isRegular() || now.operands().stream().anyMatch(o -> o.isUnknownValue())
            ? UNUSUAL
            : 0)
        + switch (suspicion) {
          case NAMED -> Shortlist.NAMED;
          // Messages name the types and the other frame of what they are about.
          case ALIKE -> own < SUPPORT ? FRAME : Shortlist.NAMED - SUPPORT;
          case NONE -> 0;
        };
  }

  private double byOpcode(Instruction instruction) {
    if (instruction.isRemark()) {
      return instruction.operand(1).name().matches("Debug(?:InfoNone|Source|TypeBasic)")
          ? GLUE
          : COMMON;
    } else if (instruction.isType() || instruction.isConstant()) {
      return result.users(instruction.result()).isEmpty() ? COMMON : FRAME;
    } else if (instruction.isAnnotation()) {
      return instruction.isDemandedDecoration() ? FRAME : COMMON;
    }
    return switch (instruction.opcode()) {
      case Op.MEMORY_MODEL, Op.FUNCTION_END, Op.UNDEF, Op.EXT_INST_IMPORT, Op.STRING -> 0;
      case Op.CAPABILITY -> BASIC.contains(instruction.operand(0).name()) ? FRAME : GLUE;
      case Op.FUNCTION ->
          result.function(instruction.result()).filter(Function::hasBody).isPresent()
              ? FRAME
              : GLUE;
      case Op.ENTRY_POINT, Op.LABEL, Op.RETURN, Op.UNREACHABLE -> FRAME;
      case Op.EXTENSION, Op.FUNCTION_PARAMETER, Op.BRANCH, Op.RETURN_VALUE -> GLUE;
      case Op.VARIABLE, Op.BRANCH_CONDITIONAL, Op.COPY_OBJECT, Op.SELECTION_MERGE -> SUPPORT;
      case Op.LOAD, Op.STORE, Op.BITCAST, Op.ACCESS_CHAIN, Op.FUNCTION_CALL -> COMMON;
      default -> UNUSUAL;
    };
  }
}
