package reduce.spirv.passes;

import reduce.spirv.analysis.ModuleTraits;
import reduce.spirv.model.Function;
import reduce.spirv.model.SpirvModule;

/** Deletes all code but keeps what it used, for a failure that lies in a type or in debug info. */
record KeepOnlyDeclarations() implements SpirvPass {
  @Override
  public void list(SpirvModule module, Edits edits) {
    ModuleTraits traits = ModuleTraits.of(module);
    if (module.functions().isEmpty()) {
      return;
    }
    edits.add(
        "code",
        "",
        0.8,
        draft -> {
          draft.keepDeclarations();
          for (Function function : module.functions()) {
            if (traits.isIndispensable(function)) {
              function.body().forEach(draft::delete);
            } else {
              draft.delete(function);
            }
          }
        });
  }
}
