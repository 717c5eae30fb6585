package reduce.spirv.passes;

import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.spirv.edit.Change;
import reduce.spirv.model.SpirvModule;

/** A pass over SPIR-V. */
interface SpirvPass extends Pass<SpirvModule, Change> {
  /** Adds the edits of a module. */
  void list(SpirvModule module, Edits edits);

  @Override
  default Stream<Edit<Change>> edits(SpirvModule module) {
    Edits edits = new Edits();
    list(module, edits);
    return edits.stream();
  }
}
