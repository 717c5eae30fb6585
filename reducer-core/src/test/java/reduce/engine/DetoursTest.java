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
  private static final List<Integer> MINIMUM = upTo(40);

  /** With -1, which only a detour adds, the failure needs just one of the forty. */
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
        .allMatch(answer -> answer.size().tokens() < MINIMUM.size());
  }

  @Test
  void theEditsOfADetourAreTriedTogether() throws InterruptedException {
    Oracle oracle = failsIf(n -> n.containsAll(MINIMUM) || n.containsAll(List.of(-2, -1)));

    assertThat(shrink(2, MINIMUM, new Shrinker(oracle, Cache.inMemory(), 1)))
        .containsExactlyInAnyOrder(-2, -1);
  }

  @Test
  void editsThatFailAloneAreTriedInPairs() throws InterruptedException {
    List<Integer> all = upTo(100);
    List<Integer> needed = all.stream().filter(n -> n != 10 && n != 11).toList();
    Oracle oracle = failsIf(n -> n.containsAll(needed) && n.contains(10) == n.contains(11));

    assertThat(shrink(0, all, new Shrinker(oracle, Cache.inMemory(), 1))).isEqualTo(needed);
  }

  @Test
  void detoursThatLeadNowhereAreNeverTheBestAndStayWithinTheirBudget() throws InterruptedException {
    Oracle oracle = failsIf(n -> n.containsAll(MINIMUM));
    shrink(0, MINIMUM, new Shrinker(oracle, Cache.inMemory(), 1));
    int withoutDetours = answers.size();
    assertThat(shrink(100, MINIMUM, new Shrinker(oracle, Cache.inMemory(), 1))).isEqualTo(MINIMUM);
    assertThat(answers)
        .noneMatch(Answer::accepted)
        .hasSizeBetween(withoutDetours + 1, withoutDetours + Detours.MOST_QUESTIONS);
  }

  @ParameterizedTest
  @ValueSource(ints = {Detours.FEW_TOKENS, Detours.MOST_TOKENS + 1})
  void aTinyOrHugeDocumentTakesNoDetour(int size) throws InterruptedException {
    shrink(1, upTo(size), new Shrinker(failsIf(n -> n.size() >= size), Cache.inMemory(), 1));
    assertThat(answers).noneMatch(answer -> answer.text().contains("-"));
  }

  @Test
  void aFullCacheReplaysTheDetoursWithNoCall() throws InterruptedException {
    Cache cache = Cache.inMemory();
    List<Integer> result = shrink(2, MINIMUM, new Shrinker(WITH_A_WAY_OUT, cache, 1));
    assertThat(shrink(2, MINIMUM, new Shrinker(failsIf(n -> false), cache, 4))).isEqualTo(result);
    assertThat(answers).allMatch(answer -> answer.time().isEmpty());
  }

  private static List<Integer> upTo(int end) {
    return IntStream.range(0, end).boxed().toList();
  }

  private List<Integer> shrink(int moves, List<Integer> numbers, Shrinker shrinker)
      throws InterruptedException {
    answers.clear();
    return shrinker.shrink(new Numbers(any -> true, moves), numbers, answers::add);
  }
}
