package reduce.spirv.passes;

import java.util.function.UnaryOperator;
import reduce.spirv.model.Header;
import reduce.spirv.model.Numbering;
import reduce.spirv.model.SpirvModule;

/** Gives a module the ids and the header that spirv-as would, so that its text says it all. */
record MatchAssembler() implements SpirvPass {
  @Override
  public void list(SpirvModule module, Edits edits) {
    Numbering numbering = new Numbering(module);
    if (!numbering.isInPlace() && numbering.isSafe()) {
      edits.add("ids", "", 0.05, draft -> draft.finish(m -> new Numbering(m).renumbered()));
    }
    offer(
        "generator",
        h -> new Header(h.version(), Header.ASSEMBLER, h.bound(), 0, h.isBigEndian()),
        module,
        edits);
    offer(
        "byte order",
        h -> new Header(h.version(), h.generator(), h.bound(), h.schema(), false),
        module,
        edits);
  }

  private static void offer(
      String node, UnaryOperator<Header> change, SpirvModule module, Edits edits) {
    if (!change.apply(module.header()).equals(module.header())) {
      edits.add(
          node,
          "",
          0.05,
          d -> d.finish(m -> new SpirvModule(change.apply(m.header()), m.instructions())));
    }
  }
}
