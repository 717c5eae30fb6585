package reduce.spirv.passes;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import reduce.spirv.analysis.ModuleTraits;
import reduce.spirv.edit.Draft;
import reduce.spirv.grammar.Op;
import reduce.spirv.model.Function;
import reduce.spirv.model.Header;
import reduce.spirv.model.Instruction;
import reduce.spirv.model.SpirvModule;

/** Makes another function the only entry point, and deletes the one that was. */
record PromoteCallees() implements SpirvPass {
  private static final int VERSION_1_4 = 0x00010400;

  @Override
  public void list(SpirvModule module, Edits edits) {
    List<Instruction> entries = module.globals(Op.ENTRY_POINT);
    ModuleTraits traits = ModuleTraits.of(module);
    Function main =
        entries.size() == 1 ? module.function(entries.get(0).word(1)).orElse(null) : null;
    if (main == null || traits.isReflected(main.id())) {
      return;
    }
    Instruction entry = entries.get(0);
    boolean listsAll = listsAllVariables(entry, module);
    for (Function function : module.functions()) {
      List<Instruction> calls = traits.calls(function);
      boolean hasNoOtherCaller =
          calls.stream()
              .allMatch(c -> module.owner(c).filter(f -> f.id() == main.id()).isPresent());
      // The interface has to cover what the new entry point uses.
      if (function.id() != main.id()
          && traits.hasFreeSignature(function)
          && hasNoOtherCaller
          && (listsAll || !calls.isEmpty())) {
        edits.add(
            main.head(), Edits.name(function.head()), 0.3, d -> promote(d, module, main, function));
      }
    }
  }

  private static boolean listsAllVariables(Instruction entry, SpirvModule module) {
    int version = module.header().version();
    boolean needsAll = version >= VERSION_1_4 || version == Header.UNSTATED;
    Set<Integer> listed = new HashSet<>(entry.ids());
    return module.globals(Op.VARIABLE).stream()
        .filter(v -> needsAll || List.of("Input", "Output").contains(v.operand(0).name()))
        .allMatch(variable -> listed.contains(variable.result()));
  }

  private static void promote(Draft draft, SpirvModule module, Function main, Function function) {
    draft.delete(main);
    for (Instruction user : module.users(main.id())) {
      if (user.is(Op.ENTRY_POINT) || user.isExecutionMode()) {
        draft.update(user, old -> old.mapUses(id -> id == main.id() ? function.id() : id));
      }
    }
    module.users(function.id()).stream()
        .filter(user -> user.decoration().equals("LinkageAttributes"))
        .forEach(draft::delete);
    if (ModuleTraits.of(module).isShader()) {
      function.parameters().forEach(draft::dropParameter);
    }
    draft.dropResult(function);
  }
}
