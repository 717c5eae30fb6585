package reduce.workflow.explain;

import java.io.File;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import reduce.engine.Verdict;
import reduce.oracles.host.Toolbox;
import reduce.oracles.judge.Trial;
import reduce.oracles.tools.SpirvVal;
import reduce.oracles.tools.WorkaroundCandidates;
import reduce.oracles.tools.WorkaroundCandidates.Remedy;
import reduce.shell.Command;
import reduce.shell.CommandLanguage;
import reduce.workflow.kinds.Document;
import reduce.workflow.problem.Problem;
import reduce.workflow.problem.Reduced;
import reduce.workflow.stored.Explanation;

/**
 * Looks for a way in which the user's original passes the whole command.
 *
 * @param original the first run of it
 */
record Workarounds(Reduced original, ExplanationRuns runs) {
  private static final int MOST_TRIES = 5;

  /**
   * The narrowest change of flags that is seen to work.
   *
   * @param passes those that the report blames
   * @param needed the flags without which the result passes
   */
  Optional<Remedy> byFlag(List<String> passes, List<Explanation.Variation> needed)
      throws InterruptedException {
    WorkaroundCandidates remedies =
        new WorkaroundCandidates(original.trial(), problem().setup().host().toolbox());
    Stream<Remedy> drops =
        Document.of(new CommandLanguage(), problem().command())
            .variants()
            .filter(
                variant ->
                    needed.stream().anyMatch(flag -> flag.change().from().equals(variant.from())))
            .map(variant -> new Remedy(variant.from(), "", Command.parse(variant.text())))
            .filter(drop -> remedies.mayDo(drop.from(), drop.command()));
    List<Remedy> tries =
        Stream.of(
                remedies.extensions(),
                passes.stream().flatMap(remedies::withoutPass),
                drops.limit(2),
                remedies.lowerLevels(),
                remedies.unknownIntrinsics())
            .flatMap(some -> some)
            .distinct()
            .limit(MOST_TRIES)
            .toList();
    for (Remedy remedy : tries) {
      Optional<Trial> trial = runs.of(problem(), remedy.command(), original.trial().input());
      if (trial.map(problem().symptom()::judge).orElse(null) instanceof Verdict.Passes) {
        return Optional.of(remedy);
      }
    }
    return Optional.empty();
  }

  /** The newest build that passes the original. A validator that looks away is no workaround. */
  Optional<Remedy> byBuild(List<OtherBuilds.Row> table) {
    Toolbox toolbox = problem().setup().host().toolbox();
    return table.stream()
        .filter(row -> row.original().passes())
        .map(OtherBuilds.Row::swap)
        .filter(swap -> !(toolbox.toolOf(swap.own()) instanceof SpirvVal))
        .findFirst()
        .map(
            swap ->
                new Remedy(
                    new File(swap.own()).getName(), swap.program(), swap.in(problem().command())));
  }

  private Problem problem() {
    return original.problem();
  }
}
