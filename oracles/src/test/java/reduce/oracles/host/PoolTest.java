package reduce.oracles.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import reduce.oracles.process.Call;
import reduce.oracles.process.Limits;
import reduce.oracles.process.Run;
import reduce.oracles.process.Runner;
import reduce.oracles.process.TestCase;

@Timeout(60)
class PoolTest {
  private static final List<Integer> ITEMS = List.of(0, 1, 2, 3, 4, 5);

  @Test
  void workRunsSideBySideAndItsResultsComeInOrder() throws InterruptedException {
    CountDownLatch allBegun = new CountDownLatch(ITEMS.size());
    List<Integer> results =
        new Pool(ITEMS.size())
            .map(
                ITEMS,
                item -> {
                  allBegun.countDown();
                  allBegun.await();
                  return item;
                });
    assertThat(results).isEqualTo(ITEMS);
  }

  @Test
  void nestedWorkTakesNoMoreWorkersThanThereAre() throws InterruptedException {
    Pool pool = new Pool(2);
    AtomicInteger busy = new AtomicInteger();
    Runner runner =
        pool.admitting(
            call -> {
              int atOnce = busy.incrementAndGet();
              Thread.sleep(2);
              busy.decrementAndGet();
              return new Run(
                  0, Run.Termination.EXITED, atOnce, "", "", Duration.ZERO, Optional.empty());
            });
    Call call = Call.of(TestCase.of(List.of("tool")), Limits.NONE);
    assertThat(pool.map(ITEMS, outer -> pool.map(ITEMS, inner -> runner.run(call).status())))
        .allSatisfy(counts -> assertThat(counts).hasSize(ITEMS.size()).isSubsetOf(1, 2));
  }

  @Test
  void oneWorkerBeginsNothingBeyondTheLastResult() throws InterruptedException {
    List<Integer> begun = new ArrayList<>();
    new Pool(1).mapUntil(ITEMS, begun::add, any -> begun.size() == 2);
    assertThat(begun).containsExactly(0, 1);
  }

  @Test
  void workBeyondTheLastResultIsEndedAndItsFaultDropped() throws InterruptedException {
    CountDownLatch hangs = new CountDownLatch(1);
    AtomicBoolean ended = new AtomicBoolean();
    Pool.Work<Integer, Integer> work =
        item -> {
          if (item == 0) {
            hangs.await();
            return item;
          }
          if (item > 1) {
            throw new IllegalStateException();
          }
          try {
            hangs.countDown();
            Thread.sleep(Long.MAX_VALUE);
            return item;
          } finally {
            ended.set(true);
          }
        };
    assertThat(new Pool(3).mapUntil(ITEMS, work, result -> true)).containsExactly(0);
    assertThat(ended).isTrue();
  }

  @Test
  void anInterruptWaitsForAllWorkToSaveItself() {
    Thread caller = Thread.currentThread();
    CountDownLatch allBegun = new CountDownLatch(2);
    AtomicInteger saved = new AtomicInteger();
    Pool.Work<Integer, Integer> work =
        item -> {
          try {
            allBegun.countDown();
            allBegun.await();
            if (item == 0) {
              caller.interrupt();
            }
            Thread.sleep(Long.MAX_VALUE);
          } catch (InterruptedException e) {
            Thread.sleep(50);
          }
          return saved.incrementAndGet();
        };
    assertThatThrownBy(() -> new Pool(2).map(ITEMS, work)).isInstanceOf(InterruptedException.class);
    assertThat(saved).hasValue(2);
  }

  @Test
  void runningOutOfMemoryStaysWhatItIs() {
    Pool.Work<Integer, Integer> work =
        item -> {
          throw new OutOfMemoryError();
        };
    assertThatThrownBy(() -> new Pool(2).map(ITEMS, work)).isInstanceOf(OutOfMemoryError.class);
  }

  @Test
  void tasksShareAllWorkersAndEachHasOne() {
    Pool pool = new Pool(8);
    assertThat(Stream.of(0, 1, 2).map(task -> pool.shareOf(task, 3))).containsExactly(3, 3, 2);
    assertThat(pool.shareOf(19, 20)).isOne();
  }
}
