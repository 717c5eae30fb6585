package reduce.llvm.passes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import reduce.engine.SyntaxException;
import reduce.engine.Trials;
import reduce.llvm.LlvmIr;
import reduce.llvm.Sample;

/** Seeded properties of all the passes in the plan, on real modules. */
@Tag("slow")
@Execution(CONCURRENT)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class EveryPassTest {
  private static final String FAILURE = "%1 = fmul float 'sum' [3 x i16]";
  private static final LlvmIr LANGUAGE = new LlvmIr(FAILURE);

  /** Typed pointers, the newest debug records, and the modules that were written to be awkward. */
  Stream<Sample> samples() {
    return Sample.all()
        .filter(sample -> sample.name().matches("clang 14 -O0|clang 22 -O2 -g|.*\\.ll"));
  }

  @ParameterizedTest
  @MethodSource("samples")
  void eachEditAloneGivesAModuleThatVerifies(Sample sample) throws SyntaxException {
    Map<String, String> candidates = new Trials<>(LANGUAGE, sample.text()).ofSingleEdits(3);

    assertThat(candidates).hasSizeGreaterThan(30);
    assertVerify(sample, candidates);
  }

  @ParameterizedTest
  @MethodSource("samples")
  void aBatchOfEditsGivesAModuleThatVerifies(Sample sample) throws SyntaxException {
    Map<String, String> candidates = new Trials<>(LANGUAGE, sample.text()).ofBatches(60, 12);

    assertThat(candidates).hasSizeGreaterThan(30);
    assertVerify(sample, candidates);
  }

  @ParameterizedTest
  @MethodSource("samples")
  void theSearchEndsWithTheSameValidModuleAtOneJobAndAtFour(Sample sample) throws Exception {
    Trials<?, ?> trials = new Trials<>(LANGUAGE, sample.text());
    Predicate<String> erratic = text -> text.contains("define") && Trials.byChance(text);
    String result = trials.search(erratic, 1);

    assertThat(trials.search(erratic, 4))
        .isEqualTo(result)
        .hasSizeLessThan(sample.text().length() / 2);
    assertThat(sample.llvm().complaints(result)).as(result).isEmpty();
  }

  private static void assertVerify(Sample sample, Map<String, String> candidates) {
    assertSoftly(
        softly ->
            candidates.forEach(
                (text, edits) ->
                    softly.assertThat(sample.llvm().complaints(text)).as(edits).isEmpty()));
  }
}
