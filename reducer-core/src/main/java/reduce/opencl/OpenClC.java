package reduce.opencl;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import reduce.engine.Language;
import reduce.engine.Pass;
import reduce.engine.Phase;
import reduce.engine.Size;
import reduce.opencl.edit.Orphans;
import reduce.opencl.edit.Rewrite;
import reduce.opencl.edit.Source;
import reduce.opencl.edit.Splicer;
import reduce.opencl.edit.Sweep;
import reduce.opencl.edit.Uninitialised;
import reduce.opencl.passes.Bare;
import reduce.opencl.passes.ChangeResults;
import reduce.opencl.passes.DropDeclarations;
import reduce.opencl.passes.DropFields;
import reduce.opencl.passes.DropFunctions;
import reduce.opencl.passes.DropItems;
import reduce.opencl.passes.DropParameters;
import reduce.opencl.passes.DropQualifiers;
import reduce.opencl.passes.DropStatements;
import reduce.opencl.passes.ExpandMacros;
import reduce.opencl.passes.FlattenNamespaces;
import reduce.opencl.passes.FoldConstants;
import reduce.opencl.passes.Format;
import reduce.opencl.passes.FreeMethods;
import reduce.opencl.passes.HoistLambdas;
import reduce.opencl.passes.HoistOperands;
import reduce.opencl.passes.HoistStatements;
import reduce.opencl.passes.InlineFunctions;
import reduce.opencl.passes.InlineTypes;
import reduce.opencl.passes.InlineVariables;
import reduce.opencl.passes.InstantiateTemplates;
import reduce.opencl.passes.KeepReachable;
import reduce.opencl.passes.MergeFields;
import reduce.opencl.passes.MergeVariables;
import reduce.opencl.passes.OpenClasses;
import reduce.opencl.passes.Preprocess;
import reduce.opencl.passes.Rename;
import reduce.opencl.passes.ResolveConditionals;
import reduce.opencl.passes.ReuseParameters;
import reduce.opencl.passes.ShortenStrings;
import reduce.opencl.passes.ShrinkUnknown;
import reduce.opencl.passes.SimplifyAccesses;
import reduce.opencl.passes.SimplifyLoops;
import reduce.opencl.passes.SimplifyTypes;
import reduce.opencl.passes.Suspects;
import reduce.opencl.passes.UnwrapTypes;
import reduce.opencl.passes.UseConstants;
import reduce.opencl.passes.UseParameters;
import reduce.opencl.preprocess.Environment;
import reduce.opencl.syntax.Keywords;
import reduce.opencl.syntax.Token;

/**
 * OpenCL C and C++ for OpenCL. A source shrinks to one formatted file that needs no header, and
 * that has no implicit int, undeclared name, missing return or uninitialised read that it did not
 * have.
 */
public final class OpenClC implements Language<Source, Rewrite> {
  private final Suspects suspects;
  private final Environment environment;

  /**
   * The language for one reduction.
   *
   * @param failureOutput what the failing command printed, for the names that it mentions
   */
  public OpenClC(String failureOutput, Includes includes) {
    this.suspects = new Suspects(failureOutput);
    this.environment = includes.environment();
  }

  /** Reads any text, and prints it back unchanged. */
  @Override
  public Source parse(String text) {
    return Source.of(text);
  }

  @Override
  public String print(Source source) {
    return source.toString();
  }

  @Override
  public Size size(Source source) {
    long complexity = 0;
    long bytes = 0;
    for (Token token : source.tokens()) {
      complexity += complexity(token);
      bytes += token.isWord() && !Keywords.isReserved(token.text()) ? 1 : token.text().length();
    }
    return new Size(source.tokens().size() - 1L, complexity, bytes);
  }

  /**
   * Zero and {@code void} are simplest, then one and {@code int}, then other literals and scalars.
   */
  private static int complexity(Token token) {
    return switch (token.text()) {
      case "0", "void" -> 0;
      case "1", "int" -> 1;
      default -> token.isWord() && !Keywords.isScalar(token.text()) ? 3 : 2;
    };
  }

  @Override
  public List<Phase<Source, Rewrite>> plan() {
    List<Pass<Source, Rewrite>> conditionals = List.of(new ResolveConditionals(environment));
    List<Pass<Source, Rewrite>> macros = List.of(new ExpandMacros(environment));
    List<Pass<Source, Rewrite>> functions = List.of(new DropFunctions(suspects));
    List<Pass<Source, Rewrite>> statements =
        List.of(new DropDeclarations(), new DropStatements(suspects));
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
            new DropQualifiers(),
            new FoldConstants(),
            new InlineTypes(),
            new InlineVariables(),
            new UseParameters(),
            new HoistOperands(),
            new UseConstants(),
            new ReuseParameters(),
            new SimplifyAccesses(),
            new SimplifyLoops(),
            new DropFields(),
            new MergeFields(),
            new ShortenStrings(),
            new DropItems(),
            new UnwrapTypes(),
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
        new Phase<>(Phase.Goal.NORMALISE, List.of(List.of(new Format()))),
        new Phase<>(Phase.Goal.MINIMISE, List.of(functions, statements, structure)),
        new Phase<>(Phase.Goal.NORMALISE, List.of(List.of(new FreeMethods()))),
        new Phase<>(Phase.Goal.MINIMISE, List.of(functions, statements, structure, bare)),
        new Phase<>(Phase.Goal.NORMALISE, List.of(List.of(new Rename()))));
  }

  @Override
  public Optional<Source> apply(Source source, List<Rewrite> rewrites) {
    Rewrite.Repair repair =
        rewrites.stream().map(Rewrite::repair).min(Comparator.naturalOrder()).orElseThrow();
    Source edited =
        Splicer.apply(source, rewrites.stream().flatMap(r -> r.splices().stream()).toList());
    return switch (repair) {
      case FORMAT -> Optional.of(edited.formatted());
      case NONE -> Optional.of(edited);
      case MEND, SWEEP_DATA, SWEEP ->
          Optional.of(repaired(source, edited, repair))
              .filter(candidate -> source.flaws().containsAll(candidate.flaws()));
    };
  }

  private static Source repaired(Source before, Source edited, Rewrite.Repair repair) {
    Source repaired = Orphans.adopt(before, edited);
    if (repair != Rewrite.Repair.MEND) {
      repaired = Sweep.of(before, repaired, repair == Rewrite.Repair.SWEEP_DATA);
    }
    return Uninitialised.zero(before, repaired);
  }
}
