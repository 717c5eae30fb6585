package reduce.spirv.passes;

import java.util.List;
import reduce.engine.Pass;
import reduce.engine.Phase;
import reduce.spirv.edit.Change;
import reduce.spirv.model.SpirvModule;
import reduce.spirv.text.MessageReferences;

/** The passes over SPIR-V, and their order. */
public final class Plan {
  private Plan() {}

  /** The phases of a search, given the output of the failure, which may name suspects. */
  public static List<Phase<SpirvModule, Change>> of(String failure) {
    MessageReferences mentions = new MessageReferences(failure);
    return List.of(
        new Phase<>(Phase.Goal.SHRINK, List.of(List.of(new DropFunctions(mentions)))),
        new Phase<>(
            Phase.Goal.MINIMISE,
            List.of(
                List.of(new DropDebugInfo(), new FlattenFunctions(), new KeepOnlyDeclarations()),
                List.of(new DropBlocks(mentions)),
                List.of(new DropInstructions(mentions)),
                polish(mentions))),
        new Phase<>(Phase.Goal.NORMALISE, List.of(List.of(new MatchAssembler()))));
  }

  /** The small changes that show what a result's failure depends on. */
  public static List<Pass<SpirvModule, Change>> variations(String failure) {
    return List.of(new Vary(new MessageReferences(failure)));
  }

  /** The edits that take a trigger out. */
  public static List<Pass<SpirvModule, Change>> removals() {
    return List.of(new TakeOut(), new DropDebugInfo(), new DropAnnotations());
  }

  private static List<Pass<SpirvModule, Change>> polish(MessageReferences mentions) {
    return List.of(
        new DropFunctions(mentions),
        new DropUnused(mentions),
        new DropInterfaces(),
        new DropAnnotations(),
        new DropFeatures(),
        new PromoteCallees(),
        new DropParameters(),
        new DropResults(),
        new MergeBlocks(),
        new FoldBranches(),
        new UnrollLoops(),
        new DropCases(),
        new ReuseValues(),
        new PlainUsers(),
        new DropOperands(),
        new DropMembers(),
        new PlainTypes(),
        new PlainStage(),
        new ShrinkDebugInfo(),
        new ShortenStrings());
  }
}
