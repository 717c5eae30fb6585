package reduce.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static reduce.engine.Numbers.failsIf;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShrinkerTest {
  private final List<Answer> answers = new ArrayList<>();

  @Test
  void aFewNeededPartsAmongManyCostAboutALogarithmEach() throws InterruptedException {
    List<Integer> needed = List.of(17, 2000, 4001);

    assertThat(shrink(Numbers.ANY, 4096, failsIf(n -> n.containsAll(needed)), 1)).isEqualTo(needed);
    assertThat(answers).hasSizeLessThan(needed.size() * 16);
  }

  @Test
  void whereMostPartsAreNeededEachCostsOnlyAFewCalls() throws InterruptedException {
    List<Integer> needed = IntStream.range(0, 100).map(n -> 2 * n).boxed().toList();

    assertThat(shrink(Numbers.ANY, 200, failsIf(n -> n.containsAll(needed)), 1)).isEqualTo(needed);
    assertThat(answers).filteredOn(answer -> answer.time().isPresent()).hasSizeLessThan(3 * 200);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8})
  void anErraticOracleGivesOneMinimalResultAtAnyNumberOfJobs(long seed)
      throws InterruptedException {
    Predicate<List<Integer>> fails =
        n -> new Random(31 * seed + n.hashCode() * 7919L).nextInt(4) == 0;

    List<Integer> result = shrink(Numbers.ANY, 60, failsIf(fails), 1);
    List<String> asked = answers.stream().map(Answer::text).toList();
    answers.clear();

    assertThat(shrink(Numbers.ANY, 60, failsIf(fails), 4)).isEqualTo(result);
    assertThat(answers).map(Answer::text).isEqualTo(asked);
    assertThat(result)
        .noneMatch(n -> fails.test(Numbers.ANY.apply(result, List.of(n)).orElseThrow()));
  }

  @Test
  void nonsenseNeverReachesTheOracle() throws InterruptedException {
    Numbers language = new Numbers(numbers -> numbers.contains(40));

    assertThat(shrink(language, 100, failsIf(n -> true), 1)).containsExactly(40);
    assertThat(answers).allMatch(answer -> language.parse(answer.text()).contains(40));
  }

  @Test
  void aFullCacheReplaysTheSearchWithNoCall() throws InterruptedException {
    Cache cache = Cache.inMemory();
    List<Integer> numbers = IntStream.range(0, 100).boxed().toList();
    new Shrinker(failsIf(n -> n.contains(7)), cache, 1).shrink(Numbers.ANY, numbers, answer -> {});
    Oracle forbidden =
        text -> {
          throw new IllegalStateException("asked again");
        };

    assertThat(new Shrinker(forbidden, cache, 4).shrink(Numbers.ANY, numbers, answer -> {}))
        .containsExactly(7);
  }

  @Test
  void workersRunAheadWhileACallLasts() throws InterruptedException {
    CountDownLatch together = new CountDownLatch(4);
    Oracle waiting =
        text -> {
          together.countDown();
          assertThat(together.await(1, TimeUnit.MINUTES)).isTrue();
          return failsIf(n -> n.contains(7)).judge(text);
        };

    assertThat(shrink(Numbers.ANY, 100, waiting, 4)).containsExactly(7);
  }

  @Test
  void anInterruptEndsTheSearchAndItsCalls() {
    Thread searcher = Thread.currentThread();
    AtomicInteger running = new AtomicInteger();
    Oracle endless =
        text -> {
          running.incrementAndGet();
          try {
            searcher.interrupt();
            new CountDownLatch(1).await();
            return new Verdict.Passes();
          } finally {
            running.decrementAndGet();
          }
        };

    assertThatThrownBy(() -> shrink(Numbers.ANY, 100, endless, 1))
        .isInstanceOf(InterruptedException.class);
    assertThat(running).hasValue(0);
  }

  @Test
  void anInterruptEndsTheSearchWhileTheLanguageIsBusy() {
    Thread searcher = Thread.currentThread();
    Semaphore done = new Semaphore(0);
    Numbers deaf =
        new Numbers(
            numbers -> {
              searcher.interrupt();
              done.acquireUninterruptibly();
              return true;
            });
    assertThatThrownBy(() -> shrink(deaf, 100, failsIf(n -> true), 1))
        .isInstanceOf(InterruptedException.class);
    done.release();
  }

  @Test
  void manyUnfitEditsOfALargeDocumentAreNotEachScreenedBeforeACall() throws InterruptedException {
    AtomicInteger screened = new AtomicInteger();
    // Only the last quarter can go.
    Numbers language =
        new Numbers(numbers -> screened.incrementAndGet() > 0 && numbers.indexOf(5999) == 5999);
    List<Integer> numbers = IntStream.range(0, 8000).boxed().toList();
    new Shrinker(failsIf(n -> true), Cache.inMemory(), 1)
        .shrinkWhile(language, numbers, answer -> !answers.add(answer));
    assertThat(answers).hasSize(1);
    assertThat(screened).hasValueLessThan(1000);
  }

  @Test
  void aFaultInAPassIsFatalInTestsAndOtherwiseCostsItsEdits() throws Exception {
    Supplier<String> faulty =
        () -> {
          throw new IllegalStateException("fault");
        };

    assertThatThrownBy(() -> PassFaultBarrier.contain("pass", faulty, "skipped", true))
        .hasMessage("fault");
    assertThat(PassFaultBarrier.contain("pass", faulty, "skipped", false)).isEqualTo("skipped");
  }

  private List<Integer> shrink(Numbers language, int count, Oracle oracle, int jobs)
      throws InterruptedException {
    List<Integer> numbers = IntStream.range(0, count).boxed().toList();
    return new Shrinker(oracle, Cache.inMemory(), jobs).shrink(language, numbers, answers::add);
  }
}
