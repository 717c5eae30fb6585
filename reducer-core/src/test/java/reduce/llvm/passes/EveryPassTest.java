package reduce.llvm.passes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import reduce.engine.Cache;
import reduce.engine.Edit;
import reduce.engine.Oracle;
import reduce.engine.Pass;
import reduce.engine.Shrinker;
import reduce.engine.SyntaxException;
import reduce.engine.Verdict;
import reduce.llvm.LlvmIr;
import reduce.llvm.Sample;
import reduce.llvm.edit.Change;
import reduce.llvm.edit.Editor;
import reduce.llvm.model.IrModule;
import reduce.llvm.parse.ModuleParser;

/** Seeded properties of all the passes in the plan, on real modules. */
class EveryPassTest {
  private static final String FAILURE = "%1 = fmul float 'sum' [3 x i16]";
  private static final int EDITS_PER_PASS = Integer.getInteger("edits", 3);
  private static final long SEED = Long.getLong("seed", 1);

  private static final List<Pass<IrModule, Change>> PASSES =
      Plan.of(FAILURE).stream()
          .flatMap(p -> p.tiers().stream())
          .flatMap(List::stream)
          .distinct()
          .toList();

  @ParameterizedTest
  @MethodSource("reduce.llvm.Sample#all")
  void eachEditAloneGivesAModuleThatVerifies(Sample sample) throws SyntaxException {
    Random random = new Random(SEED);
    IrModule module = ModuleParser.parse(sample.text());
    Map<String, String> candidates = new LinkedHashMap<>();
    for (Pass<IrModule, Change> pass : PASSES) {
      for (Edit<Change> edit : some(pass.edits(module), EDITS_PER_PASS, random)) {
        Editor.apply(module, List.of(edit.change()))
            .ifPresent(
                result ->
                    candidates.put(
                        result.print(), pass.name() + " " + edit.node() + " " + edit.variant()));
      }
    }

    assertThat(candidates).hasSizeGreaterThan(30);
    assertThat(
            candidates.entrySet().parallelStream()
                .map(
                    candidate ->
                        Map.entry(
                            candidate.getValue(), sample.llvm().complaints(candidate.getKey())))
                .filter(complaint -> !complaint.getValue().isEmpty()))
        .isEmpty();
  }

  @ParameterizedTest
  @MethodSource("reduce.llvm.Sample#all")
  void noBatchOfEditsThrows(Sample sample) throws SyntaxException {
    Random random = new Random(SEED);
    IrModule module = ModuleParser.parse(sample.text());
    List<List<Edit<Change>>> edits =
        PASSES.stream().map(pass -> pass.edits(module).toList()).toList();
    int applied = 0;
    for (int round = 0; round < 20 * EDITS_PER_PASS; round++) {
      Set<String> nodes = new HashSet<>();
      List<Change> batch =
          some(
                  edits.stream().flatMap(ofPass -> some(ofPass.stream(), 1, random).stream()),
                  1 + random.nextInt(12),
                  random)
              .stream()
              .filter(edit -> nodes.add(edit.node()))
              .map(Edit::change)
              .toList();
      applied += Editor.apply(module, batch).map(IrModule::print).isPresent() ? 1 : 0;
    }
    assertThat(applied).isGreaterThan(10 * EDITS_PER_PASS);
  }

  @ParameterizedTest
  @MethodSource("reduce.llvm.Sample#all")
  void theSearchEndsWithTheSameBytesAtOneJobAndAtFour(Sample sample) throws Exception {
    // An oracle with no pattern to it takes the search through unusual modules.
    Oracle erratic =
        text ->
            text.contains("define") && new Random(SEED ^ text.hashCode()).nextInt(3) > 0
                ? new Verdict.SameFailure()
                : new Verdict.Passes();
    LlvmIr language = new LlvmIr(FAILURE);
    List<String> results = new ArrayList<>();
    for (int jobs : new int[] {1, 4}) {
      Shrinker shrinker = new Shrinker(erratic, Cache.inMemory(), jobs);
      results.add(shrinker.shrink(language, language.parse(sample.text()), answer -> {}).print());
    }

    assertThat(results.get(1))
        .isEqualTo(results.get(0))
        .hasSizeLessThan(sample.text().length() / 2);
  }

  private static <T> List<T> some(Stream<T> all, int count, Random random) {
    List<T> shuffled = new ArrayList<>(all.toList());
    Collections.shuffle(shuffled, random);
    return shuffled.subList(0, Math.min(count, shuffled.size()));
  }
}
