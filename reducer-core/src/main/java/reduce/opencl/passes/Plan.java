package reduce.opencl.passes;

import java.util.List;
import reduce.engine.Pass;
import reduce.engine.Phase;
import reduce.opencl.edit.Rewrite;
import reduce.opencl.edit.Source;
import reduce.opencl.preprocess.Environment;

/** The passes over OpenCL C, and their order. */
public final class Plan {
  private Plan() {}

  /** The phases of a search, given the output of the failure, which may name suspects. */
  public static List<Phase<Source, Rewrite>> of(String failure, Environment environment) {
    Suspects suspects = new Suspects(failure);
    List<Pass<Source, Rewrite>> conditionals = List.of(new ResolveConditionals(environment));
    List<Pass<Source, Rewrite>> macros = List.of(new ExpandMacros(environment));
    List<Pass<Source, Rewrite>> functions = List.of(new DropFunctions(suspects));
    List<Pass<Source, Rewrite>> statements =
        List.of(new DropDeclarations(), new DropStatements(suspects), DropItems.OF_LONG_LISTS);
    List<Pass<Source, Rewrite>> structure =
        List.of(
            new FlattenNamespaces(),
            new InstantiateTemplates(),
            new OpenClasses(),
            new HoistLambdas(),
            new HoistStatements(),
            new InlineFunctions(),
            new DropParameters(),
            new ChangeResults(),
            new SinkValues(),
            new DropQualifiers(),
            new FoldConstants(),
            new InlineTypes(),
            new InlineVariables(),
            new UseParameters(),
            new HoistOperands(),
            new UseConstants(),
            new SimplifyAccesses(),
            new ShortenOperators(),
            new SimplifyLoops(),
            new SimplifyBranches(),
            new DropFields(),
            new MergeFields(),
            new ShortenStrings(),
            DropItems.OF_ANY_LIST,
            new UnwrapTypes(),
            new UseScalars(),
            new SimplifyTypes(),
            new MergeVariables(),
            new ShrinkUnknown());
    List<Pass<Source, Rewrite>> bare =
        List.of(
            new Bare(
                List.of(new DropStatements(suspects), new HoistOperands(), new UseConstants())));
    return List.of(
        new Phase<>(Phase.Goal.NORMALISE, List.of(List.of(new Preprocess(environment)))),
        new Phase<>(Phase.Goal.NORMALISE, List.of(conditionals, macros)),
        new Phase<>(Phase.Goal.SHRINK, List.of(List.of(new KeepReachable(suspects)), functions)),
        new Phase<>(
            Phase.Goal.NORMALISE, List.of(List.of(new Format()), List.of(new SplitDeclarations()))),
        new Phase<>(Phase.Goal.SHRINK, List.of(List.of(new ReuseVariables()))),
        new Phase<>(
            Phase.Goal.MINIMISE,
            List.of(functions, statements, List.of(new ShortenChains()), structure)),
        new Phase<>(Phase.Goal.NORMALISE, List.of(List.of(new FreeMethods()))),
        new Phase<>(Phase.Goal.MINIMISE, List.of(functions, statements, structure, bare)),
        new Phase<>(Phase.Goal.NORMALISE, List.of(List.of(new Rename()))));
  }

  /** The small changes that show what a result's failure depends on. */
  public static List<Pass<Source, Rewrite>> variations() {
    return List.of(new Vary());
  }

  /** The edits that take a trigger out. */
  public static List<Pass<Source, Rewrite>> removals() {
    return List.of(new TakeOut());
  }

  /** The moves that may lead out of a local minimum. */
  public static List<Pass<Source, Rewrite>> detours() {
    return List.of(new Pin());
  }
}
