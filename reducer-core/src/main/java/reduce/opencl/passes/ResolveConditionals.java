package reduce.opencl.passes;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.opencl.edit.Conditionals;
import reduce.opencl.edit.Rewrite;
import reduce.opencl.edit.Source;
import reduce.opencl.preprocess.ConditionEvaluator;
import reduce.opencl.preprocess.Environment;
import reduce.opencl.preprocess.Macros;
import reduce.opencl.syntax.Directive;
import reduce.opencl.syntax.Splice;

/** Replaces a conditional by one of its branches or by nothing, the likeliest first. */
public record ResolveConditionals(Environment environment) implements Pass<Source, Rewrite> {
  @Override
  public Stream<Edit<Rewrite>> edits(Source source) {
    List<List<Integer>> conditionals = Conditionals.in(source);
    BitSet holding = holdingDirectives(source);
    List<Edit<Rewrite>> edits = new ArrayList<>();
    for (List<Integer> lines : conditionals) {
      int none = lines.size() - 1;
      int likeliest =
          IntStream.range(0, none).filter(i -> holding.get(lines.get(i))).findFirst().orElse(none);
      edits.add(keep(source, lines, likeliest, 1.0 / (conditionals.size() + 1)));
      IntStream.rangeClosed(0, none)
          .filter(branch -> branch != likeliest)
          .forEach(branch -> edits.add(keep(source, lines, branch, 0.5)));
    }
    return edits.stream();
  }

  /** The directives whose conditions hold, if those that seem to hold before them do. */
  private BitSet holdingDirectives(Source source) {
    Map<Integer, Integer> nextLine = new HashMap<>();
    Map<Integer, Integer> lastLine = new HashMap<>();
    for (List<Integer> lines : Conditionals.in(source)) {
      for (int i = 0; i < lines.size() - 1; i++) {
        nextLine.put(lines.get(i), lines.get(i + 1));
        lastLine.put(lines.get(i), lines.get(lines.size() - 1));
      }
    }
    Macros macros = new Macros(environment);
    BitSet holding = new BitSet();
    BitSet skipped = new BitSet();
    for (int i = 0; i < source.tokens().size(); i = skipped.nextClearBit(i + 1)) {
      if (source.tokens().get(i).isDirective()) {
        Directive directive = Directive.of(source.tokens().get(i));
        Integer next = nextLine.get(i);
        if (next == null) {
          macros.obey(directive);
        } else if (ConditionEvaluator.holds(directive, macros)) {
          holding.set(i);
          skipped.set(next, lastLine.getOrDefault(i, next));
        } else {
          skipped.set(i, next);
        }
      }
    }
    return holding;
  }

  /** The branch after the last directive is the empty one. */
  private static Edit<Rewrite> keep(Source source, List<Integer> lines, int branch, double risk) {
    int end = lines.get(lines.size() - 1) + 1;
    int branchEnd = branch + 1 < lines.size() ? lines.get(branch + 1) : end;
    List<Splice> splices =
        List.of(Splice.delete(lines.get(0), lines.get(branch) + 1), Splice.delete(branchEnd, end));
    String node = "#if " + source.tokens().get(lines.get(0)).id();
    return new Edit<>(node, "branch " + branch, risk, new Rewrite(splices, Rewrite.Repair.NONE));
  }
}
