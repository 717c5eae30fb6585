package reduce.spirv.passes;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import reduce.spirv.analysis.Liveness;
import reduce.spirv.analysis.ModuleTraits;
import reduce.spirv.grammar.Op;
import reduce.spirv.model.Instruction;
import reduce.spirv.model.Operand;
import reduce.spirv.model.SpirvModule;

/** Makes a shader that has nothing of its own stage a vertex shader, which needs no modes. */
record PlainStage() implements SpirvPass {
  private static final Set<String> IN_EVERY_STAGE =
      Set.of(
          "Arithmetic",
          "Bit",
          "Relational_and_Logical",
          "Conversion",
          "Composite",
          "Memory",
          "Function",
          "Extension",
          "Debug",
          "Miscellaneous");
  private static final Set<String> COMMON_STORAGE =
      Set.of("Function", "Private", "Uniform", "UniformConstant", "StorageBuffer", "PushConstant");

  @Override
  public void list(SpirvModule module, Edits edits) {
    List<Instruction> entries = module.globals(Op.ENTRY_POINT);
    List<Instruction> modes =
        module.globals().stream().filter(Instruction::isExecutionMode).toList();
    List<Instruction> sizes = module.globals().stream().filter(Liveness::sizesWorkgroup).toList();
    if (!ModuleTraits.of(module).isShader()
        || entries.size() != 1
        || (modes.isEmpty() && sizes.isEmpty())
        || ModuleTraits.of(module).isReflected(entries.get(0).word(1))
        || !module.instructions().stream().allMatch(i -> fitsEveryStage(i, module))) {
      return;
    }
    int vertex = Operand.named("ExecutionModel", "Vertex").word();
    edits.add(
        entries.get(0),
        "",
        0.3,
        draft -> {
          Stream.concat(modes.stream(), sizes.stream()).forEach(draft::delete);
          draft.update(entries.get(0), entry -> entry.withWord(0, vertex));
        });
  }

  private static boolean fitsEveryStage(Instruction instruction, SpirvModule module) {
    return switch (instruction.opcode()) {
      case Op.VARIABLE -> COMMON_STORAGE.contains(instruction.operand(0).name());
      case Op.LABEL, Op.PHI, Op.RETURN, Op.RETURN_VALUE, Op.UNREACHABLE -> true;
      default ->
          module.owner(instruction).isEmpty()
              || instruction.isMerge()
              || Op.isBranch(instruction.opcode())
              || IN_EVERY_STAGE.contains(instruction.family());
    };
  }
}
