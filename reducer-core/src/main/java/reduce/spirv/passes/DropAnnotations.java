package reduce.spirv.passes;

import java.util.HashSet;
import java.util.Set;
import reduce.spirv.analysis.Liveness;
import reduce.spirv.analysis.ModuleTraits;
import reduce.spirv.analysis.TypeUses;
import reduce.spirv.grammar.Op;
import reduce.spirv.model.Function;
import reduce.spirv.model.Instruction;
import reduce.spirv.model.SpirvModule;

/** Deletes one name, source line, decoration or execution mode, unless a rule requires it. */
record DropAnnotations() implements SpirvPass {
  /** A shader's other decorations and modes describe its interface, and Vulkan requires them. */
  private static final Set<String> OPTIONAL_IN_SHADERS =
      Set.of(
          """
          RelaxedPrecision SpecId NonWritable NonReadable Restrict Volatile Coherent NoContraction \
          Invariant Centroid Sample NoPerspective NoSignedWrap NoUnsignedWrap NonUniform Uniform \
          UserSemantic UserTypeGOOGLE CounterBuffer FPFastMathMode FPRoundingMode \
          EarlyFragmentTests PixelCenterInteger DepthGreater DepthLess DepthUnchanged Invocations \
          DenormPreserve DenormFlushToZero SignedZeroInfNanPreserve RoundingModeRTE RoundingModeRTZ\
          """
              .split(" "));

  @Override
  public void list(SpirvModule module, Edits edits) {
    Set<String> stated = new HashSet<>();
    for (Instruction global : module.globals()) {
      if (global.isAnnotation()) {
        global.operands().forEach(operand -> stated.add(operand.name()));
      }
    }
    boolean isSizedByMode =
        stated.contains("LocalSize") && module.globals(Op.ENTRY_POINT).size() == 1;
    for (Instruction global : module.globals()) {
      boolean isSpare =
          (isSizedByMode && Liveness.sizesWorkgroup(global))
              || (name(global).equals("DepthReplacing") && !stated.contains("FragDepth"));
      if (isSpare
          || (global.isNote() && !global.is(Op.STRING))
          || (global.isAnnotation() && isOptional(global, module))) {
        edits.add(global, "", 0.15, draft -> draft.delete(global));
      }
    }
  }

  private static String name(Instruction annotation) {
    return annotation.isExecutionMode() ? annotation.operand(1).name() : annotation.decoration();
  }

  private static boolean isOptional(Instruction annotation, SpirvModule module) {
    int target = annotation.word(0);
    String name = name(annotation);
    if (annotation.is(Op.TYPE_FORWARD_POINTER)) {
      return false;
    }
    if (name.equals("LinkageAttributes")) {
      return module.function(target).map(Function::hasBody).orElse(true);
    }
    if (!ModuleTraits.of(module).isShader()
        || name.isEmpty()
        || OPTIONAL_IN_SHADERS.contains(name)) {
      return true;
    }
    // A layout matters only while the outside sees the type.
    return module.definition(target).filter(Instruction::isType).isPresent()
        && !name.equals("BuiltIn")
        && !TypeUses.of(module).isExternal(target);
  }
}
