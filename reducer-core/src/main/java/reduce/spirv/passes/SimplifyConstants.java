package reduce.spirv.passes;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import reduce.spirv.analysis.Liveness;
import reduce.spirv.analysis.Types;
import reduce.spirv.grammar.Op;
import reduce.spirv.model.Instruction;
import reduce.spirv.model.SpirvModule;

/** Replaces a constant by the first of its type, or a composite or specialised one by null. */
record SimplifyConstants() implements SpirvPass {
  private static final Set<String> TAKE_ANY_VALUE =
      Set.of(
          "Arithmetic", "Bit", "Relational_and_Logical", "Conversion", "Composite", "Derivative");

  @Override
  public void list(SpirvModule module, Edits edits) {
    Map<Integer, Instruction> firsts = new HashMap<>();
    for (Instruction value : module.globals()) {
      if (!(value.isConstant() || value.is(Op.UNDEF)) || !Types.of(module).isPlain(value.type())) {
        continue;
      }
      Instruction first = firsts.putIfAbsent(value.type(), value);
      List<Instruction> users = module.users(value.result());
      if (users.isEmpty()
          || !users.stream()
              .allMatch(user -> takesAnyValue(user, module) && !divides(value, user))) {
        continue;
      }
      if (first != null && users.stream().allMatch(user -> mayTake(user, first))) {
        edits.add(value, "first", 0.3, draft -> draft.substitute(value, first.result()));
      }
      if (!value.operands().isEmpty() && !value.is(Op.CONSTANT)) {
        edits.add(
            value,
            "null",
            0.3,
            draft -> {
              users.stream().filter(Instruction::isAnnotation).forEach(draft::delete);
              draft.replace(value, Instruction.of(Op.CONSTANT_NULL, value.type(), value.result()));
            });
      }
    }
  }

  /** Another value might be zero. */
  private static boolean divides(Instruction value, Instruction user) {
    return user.opcode() >= Op.U_DIV && user.opcode() <= Op.F_MOD && user.word(1) == value.result();
  }

  /** An initialiser and a composite constant need a constant that is settled. */
  private static boolean mayTake(Instruction user, Instruction value) {
    return !(user.is(Op.VARIABLE) || user.is(Op.CONSTANT_COMPOSITE))
        || value.name().startsWith("OpConstant");
  }

  /** Others need a certain value: a scope, the length of an array, the index of a member. */
  private static boolean takesAnyValue(Instruction user, SpirvModule module) {
    return switch (user.opcode()) {
      case Op.STORE, Op.PHI, Op.RETURN_VALUE, Op.FUNCTION_CALL, Op.VARIABLE, Op.NAME -> true;
      case Op.BRANCH_CONDITIONAL, Op.SWITCH -> true;
      case Op.CONSTANT_COMPOSITE ->
          module.users(user.result()).stream().noneMatch(Liveness::sizesWorkgroup);
      case Op.DECORATE -> user.decoration().equals("SpecId");
      case Op.EXT_INST -> !user.isRemark();
      default -> TAKE_ANY_VALUE.contains(user.family());
    };
  }
}
