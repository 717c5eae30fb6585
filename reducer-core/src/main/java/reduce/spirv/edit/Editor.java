package reduce.spirv.edit;

import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import reduce.spirv.analysis.FlowFault;
import reduce.spirv.analysis.ModuleTraits;
import reduce.spirv.analysis.RequiredFeatures;
import reduce.spirv.grammar.Grammar;
import reduce.spirv.grammar.Op;
import reduce.spirv.grammar.OperandKind;
import reduce.spirv.model.Function;
import reduce.spirv.model.Instruction;
import reduce.spirv.model.SpirvModule;

/** Makes changes to a module, and repairs what they break in fixed steps. */
public final class Editor {
  private Editor() {}

  /** The changed module; empty if the changes conflict, or would give it a new fault. */
  public static Optional<SpirvModule> apply(SpirvModule original, List<Change> changes) {
    Draft draft = new Draft(original);
    try {
      changes.forEach(change -> change.applyTo(draft));
      SpirvModule module = draft.edited();
      module = ControlFlowRepair.run(module, draft);
      module = Flattener.run(module, draft);
      module = Inliner.run(module, draft);
      module = SignatureRepair.run(module, draft);
      module = draft.declarations.placeIn(module);
      module = ReferenceRepair.run(module, draft);
      module = Retyping.run(module, draft);
      module = EntryPointRepair.run(module, draft);
      module = DeadDeclarationSweep.run(module, draft);
      refuseNewFaults(module, draft);
      refuseLostImports(module);
      module = new SpirvModule(draft.idAllocator.fit(module.header()), module.instructions());
      for (UnaryOperator<SpirvModule> finish : draft.finishes) {
        module = finish.apply(module);
      }
      return Optional.of(module);
    } catch (Conflict conflict) {
      return Optional.empty();
    }
  }

  /** In a damaged module an import can share its id, and then its users outlive it. */
  private static void refuseLostImports(SpirvModule module) {
    Set<Integer> imports =
        module.instructions().stream()
            .filter(i -> i.is(Op.EXT_INST_IMPORT))
            .map(Instruction::result)
            .collect(toSet());
    for (Instruction user : module.instructions()) {
      OperandKind set = user.operand(1).kind();
      if (set.category() == OperandKind.Category.SET
          && set != Grammar.UNKNOWN_SET
          && !imports.contains(user.word(0))) {
        throw new Conflict("an instruction has lost its set");
      }
    }
  }

  private static void refuseNewFaults(SpirvModule module, Draft draft) {
    SpirvModule original = draft.original;
    boolean isShader = ModuleTraits.of(original).isShader();
    for (Function function : module.functions()) {
      if (draft.reroutedFunctions.contains(function.id()) && function.hasBody()) {
        Function before = draft.originalOf(function);
        if (!FlowFault.of(before, isShader).containsAll(FlowFault.of(function, isShader))) {
          throw new Conflict("a new fault in control flow");
        }
      }
    }
    List<Instruction> features = RequiredFeatures.features(module);
    if (!features.equals(RequiredFeatures.features(original))
        && !RequiredFeatures.of(original).areMetBy(features)) {
      throw new Conflict("a capability or an extension is missing");
    }
  }
}
