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
    Phase<IrModule, Change> minimise =
        new Phase<>(
            Phase.Goal.MINIMISE,
            List.of(
                List.of(
                    new DropDebugInfo(),
                    new DropDirectives(),
                    new DropModifiers(),
                    new InlineCalls(),
                    new PromoteAllocas(),
                    new FlattenFunctions()),
                List.of(new RetainDebugTypes()),
                List.of(new DropBlocks(suspects)),
                List.of(new DropInstructions(suspects)),
                List.of(new ShortenChains()),
                List.of(new PruneMetadata()),
                polish(suspects)));
    return List.of(
        new Phase<>(Phase.Goal.SHRINK, List.of(functions)),
        minimise,
        new Phase<>(Phase.Goal.NORMALISE, List.of(List.of(new Rename()))));
  }

  /** The moves that may lead out of a local minimum. */
  public static List<Pass<IrModule, Change>> detours() {
    return List.of(new Pin(), new CutStrings());
  }

  /** The small changes that show what a result's failure depends on. */
  public static List<Pass<IrModule, Change>> variations(String failure) {
    Suspects suspects = new Suspects(failure);
    return List.of(new VaryTypes(suspects), new VaryInstructions(suspects), new VaryAnnotations());
  }

  /** The edits that take a trigger out. A kernel stays one, and control flow stays as it is. */
  public static List<Pass<IrModule, Change>> removals() {
    IrPass modifiers =
        module ->
            new DropModifiers().edits(module).filter(edit -> !edit.node().endsWith("_kernel"));
    return List.of(new TakeOut(), new DropDebugInfo(), modifiers);
  }

  private static List<Pass<IrModule, Change>> polish(Suspects suspects) {
    return List.of(
        new DropFunctions(suspects),
        new DropUnused(),
        new DropBodies(),
        new SimplifyInitialisers(),
        new SkipGlobals(),
        new MergeGlobals(),
        new MergeFunctions(),
        new MergeBlocks(),
        new FoldBranches(),
        new DropCases(),
        new FoldDiamonds(),
        new DropUnwinding(),
        new DropParameters(),
        new DropResults(),
        new DropArguments(),
        new MergeCalls(),
        new ScalariseBuiltins(),
        new FlattenImages(),
        new DemoteBuiltins(suspects),
        new ReuseValues(),
        new ZeroResults(),
        new NarrowAccesses(),
        new SimplifyOperands(),
        new SimplifyConstants(),
        new ReturnValues(),
        new PlainProducers(suspects),
        new IsolateInstructions(),
        new ShrinkStructs(),
        new ShrinkSequences(),
        new PlainTypes(),
        new PlainParameters(),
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
