package reduce.llvm.passes;

import java.util.List;
import reduce.engine.Pass;
import reduce.engine.Phase;
import reduce.llvm.edit.Change;
import reduce.llvm.model.IrModule;

/** The passes over LLVM IR, and their order. */
public final class Plan {
  private Plan() {}

  /** The phases of a search, given the output of the failure, which may name suspects. */
  public static List<Phase<IrModule, Change>> of(String failure) {
    Suspects suspects = new Suspects(failure);
    // This tier alone parses no body that it does not have to change.
    List<Pass<IrModule, Change>> functions = List.of(new DropFunctions(suspects), new DropUnused());
    return List.of(
        new Phase<>(Phase.Goal.SHRINK, List.of(functions)),
        new Phase<>(
            Phase.Goal.MINIMISE,
            List.of(
                suspects.areTypes() ? List.of(KeepOnlyTypes.named(suspects)) : List.of(),
                List.of(
                    new DropDebugInfo(),
                    new DropDirectives(),
                    new DropModifiers(),
                    new InlineCalls(),
                    new PromoteAllocas(),
                    new IsolateSuspects(suspects),
                    new FlattenFunctions()),
                List.of(new RetainDebugTypes()),
                List.of(new DropBlocks(suspects)),
                List.of(new DropInstructions(suspects)),
                List.of(new PruneMetadata()),
                polish(suspects))),
        new Phase<>(Phase.Goal.NORMALISE, List.of(List.of(new Rename()))));
  }

  private static List<Pass<IrModule, Change>> polish(Suspects suspects) {
    return List.of(
        new DropFunctions(suspects),
        new DropUnused(),
        new DropBodies(),
        new SimplifyInitialisers(),
        new SkipGlobals(),
        new MergeBlocks(),
        new FoldBranches(),
        new DropCases(),
        new FoldDiamonds(),
        new UnrollLoops(),
        new DropUnwinding(),
        new DropParameters(),
        new DropResults(),
        new ForwardStores(),
        new ReuseValues(),
        new ZeroResults(),
        new FoldChains(),
        new SimplifyOperands(),
        new WeakenOrderings(),
        new ReturnValues(),
        new PlainProducers(),
        new IsolateInstructions(),
        new DropWithUsers(),
        new ShrinkStructs(),
        new ShrinkSequences(),
        new PlainTypes(),
        KeepOnlyTypes.unusual(),
        new DropModifiersSingly(),
        new DropDebugInfoSingly(),
        new DropMetadataElements(),
        new DropMetadataFields(),
        new MergeScopes(),
        new SkipMetadata(),
        new ShortenExpressions(),
        new ShortenStrings(),
        new ShortenTarget());
  }
}
