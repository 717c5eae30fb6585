package reduce.opencl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import reduce.engine.SyntaxException;
import reduce.engine.Trials;

/**
 * Seeded properties of all the passes in the plan, on real kernels. The passes know only part of
 * the type system, so clang may refuse a few candidates. None that it takes may be sloppy.
 */
@Tag("slow")
@Execution(CONCURRENT)
class EveryPassTest {
  private static final Path CORPUS = Path.of(System.getProperty("reduce.root"), "bench/corpus");
  private static final OpenClC LANGUAGE = new OpenClC("", Includes.NONE);

  @ParameterizedTest
  @CsvSource({
    "cl-block, CL2.0, 0.85",
    "cl-satadd, CL2.0, 0.85",
    "cl-structcopy, CL1.2, 0.85",
    "clspv-cl-segv, CL1.2, 0.85",
    "cl-cxxatomic, clc++, 0.65"
  })
  void mostEditsAndBatchesCompileAndNoneIsSloppy(String kernel, String standard, double leastShare)
      throws IOException, SyntaxException {
    Trials<?, ?> trials = trials(kernel);
    Map<String, String> candidates = trials.ofSingleEdits(1);
    candidates.putAll(trials.ofBatches(20, 3));
    List<String> edits = new ArrayList<>(candidates.values());
    List<List<String>> errors = Clang.errors(standard, new ArrayList<>(candidates.keySet()));
    List<Map.Entry<String, List<String>>> refused =
        IntStream.range(0, edits.size())
            .filter(i -> !errors.get(i).isEmpty())
            .mapToObj(i -> Map.entry(edits.get(i), errors.get(i)))
            .toList();

    assertThat(candidates).hasSizeGreaterThan(25);
    assertThat(refused)
        .hasSizeLessThanOrEqualTo((int) ((1 - leastShare) * candidates.size()))
        .noneMatch(entry -> entry.getValue().stream().allMatch(EveryPassTest::isSloppiness));
  }

  @ParameterizedTest
  @CsvSource({"cl-satadd, CL2.0, rotate", "cl-cxxatomic, clc++, atomic_"})
  void theSearchEndsWithTheSameCleanKernelAtOneJobAndAtFour(
      String kernel, String standard, String needed) throws Exception {
    Trials<?, ?> trials = trials(kernel);
    Map<String, Boolean> verdicts = new ConcurrentHashMap<>();
    // As a failing compiler would, this lets sloppy code by.
    Predicate<String> compiles =
        text ->
            Clang.errors(standard, List.of(text)).get(0).stream()
                .allMatch(EveryPassTest::isWarning);
    Predicate<String> fails =
        text -> text.contains(needed) && verdicts.computeIfAbsent(text, compiles::test);
    String result = trials.search(fails, 1);

    assertThat(trials.search(fails, 4)).isEqualTo(result).contains(needed).hasSizeLessThan(1000);
    Clang.assertAccepts(standard, List.of(result));
  }

  private static Trials<?, ?> trials(String kernel) throws IOException, SyntaxException {
    Path file = CORPUS.resolve(kernel).resolve("input.cl");
    return new Trials<>(
        LANGUAGE, Clang.preprocess(file, List.of("-DROUNDS=8", "-DDIGEST_WORDS=8")));
  }

  private static boolean isWarning(String error) {
    return error.contains("[-Werror");
  }

  private static boolean isSloppiness(String error) {
    return error.matches(".*-W(implicit-.*|return-type|.*uninitialized)]");
  }
}
