package reduce.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static reduce.engine.Numbers.failsIf;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DetoursTest {
  private static final List<Integer> MINIMUM = List.of(0, 1, 2, 3);

  /** With -1, which only a detour adds, the failure needs just one of the four. */
  private static final Oracle WITH_A_WAY_OUT =
      failsIf(n -> n.containsAll(MINIMUM) || n.containsAll(List.of(-1, 3)));

  private final List<Answer> answers = new ArrayList<>();

  @ParameterizedTest
  @ValueSource(ints = {1, 4})
  void aDetourIsKeptIfItEndsSmaller(int jobs) throws InterruptedException {
    assertThat(shrink(2, MINIMUM, new Shrinker(WITH_A_WAY_OUT, Cache.inMemory(), jobs)))
        .containsExactly(3, -1);
    assertThat(answers)
        .filteredOn(Answer::accepted)
        .map(answer -> answer.size().tokens())
        .containsExactly(3L, 2L);
  }

  @Test
  void detoursThatLeadNowhereAreNeverTheBestAndStayWithinTheirBudget() throws InterruptedException {
    Oracle oracle = failsIf(n -> n.containsAll(MINIMUM));
    shrink(0, MINIMUM, new Shrinker(oracle, Cache.inMemory(), 1));
    int withoutDetours = answers.size();
    assertThat(shrink(100, MINIMUM, new Shrinker(oracle, Cache.inMemory(), 1))).isEqualTo(MINIMUM);
    assertThat(answers)
        .noneMatch(Answer::accepted)
        .hasSizeBetween(withoutDetours + 1, withoutDetours + Detours.BUDGET);
  }

  @Test
  void aLargeDocumentTakesNoDetour() throws InterruptedException {
    List<Integer> large = IntStream.rangeClosed(0, Detours.MAX_TOKENS).boxed().toList();
    shrink(1, large, new Shrinker(failsIf(n -> n.containsAll(large)), Cache.inMemory(), 1));
    assertThat(answers).noneMatch(answer -> answer.text().contains("-"));
  }

  @Test
  void aFullCacheReplaysTheDetoursWithNoCall() throws InterruptedException {
    Cache cache = Cache.inMemory();
    List<Integer> result = shrink(2, MINIMUM, new Shrinker(WITH_A_WAY_OUT, cache, 1));
    assertThat(shrink(2, MINIMUM, new Shrinker(failsIf(n -> false), cache, 4))).isEqualTo(result);
    assertThat(answers).allMatch(answer -> answer.time().isEmpty());
  }

  private List<Integer> shrink(int moves, List<Integer> numbers, Shrinker shrinker)
      throws InterruptedException {
    answers.clear();
    return shrinker.shrink(new Numbers(any -> true, moves), numbers, answers::add);
  }
}
