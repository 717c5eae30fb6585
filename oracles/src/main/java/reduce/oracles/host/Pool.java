package reduce.oracles.host;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import reduce.oracles.process.Runner;

/** The workers that all calls share, so that no more than so many commands run at a time. */
public final class Pool {
  /** Interrupted work may have a result to save. */
  private static final Duration TIME_TO_WIND_UP = Duration.ofSeconds(30);

  private final int size;
  private final Semaphore idle;

  /** Work on one item, which may run commands. */
  @FunctionalInterface
  public interface Work<T, R> {
    R on(T item) throws InterruptedException;
  }

  public Pool(int size) {
    this.size = size;
    this.idle = new Semaphore(size, true);
  }

  /** How many commands may run at a time. */
  public int size() {
    return size;
  }

  /**
   * The workers of one of several tasks that run side by side. A task that guesses ahead with no
   * more than these keeps no other waiting.
   *
   * @param task counted from 0; the first ones get the workers that are left over
   */
  public int shareOf(int task, int tasks) {
    return Math.max(1, size / tasks + (task < size % tasks ? 1 : 0));
  }

  /** A runner that waits for an idle worker. A call's time starts when it has one. */
  Runner admitting(Runner runner) {
    return call -> {
      idle.acquire();
      try {
        return runner.run(call);
      } finally {
        idle.release();
      }
    };
  }

  /**
   * Works on items side by side, and gives the results in the items' order. The work may use the
   * pool in its turn. None of it outlives this call.
   */
  public <T, R> List<R> map(List<T> items, Work<T, R> work) throws InterruptedException {
    return mapUntil(items, work, result -> false);
  }

  /**
   * As {@link #map}, but only up to a result that is the last one wanted. Work that was begun
   * beyond it is ended, and what it gave or threw is dropped. One worker begins none.
   *
   * @param isLast sees each result in order, on the calling thread
   */
  public <T, R> List<R> mapUntil(List<T> items, Work<T, R> work, Predicate<R> isLast)
      throws InterruptedException {
    if (size == 1 || items.size() <= 1) {
      return inTurn(items, work, isLast);
    }
    ExecutorService threads = Executors.newFixedThreadPool(size);
    try {
      List<Future<R>> futures =
          items.stream().map(item -> threads.submit(() -> work.on(item))).toList();
      return inTurn(futures, Pool::resultOf, isLast);
    } finally {
      end(threads);
    }
  }

  private static <T, R> List<R> inTurn(List<T> items, Work<T, R> work, Predicate<R> isLast)
      throws InterruptedException {
    List<R> results = new ArrayList<>();
    for (T item : items) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      R result = work.on(item);
      results.add(result);
      if (isLast.test(result)) {
        break;
      }
    }
    return results;
  }

  private static <R> R resultOf(Future<R> future) throws InterruptedException {
    try {
      return future.get();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof InterruptedException interrupted) {
        throw interrupted;
      }
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException fault ? fault : new IllegalStateException(e);
    }
  }

  /** An interrupt does not cut the wait short, and is kept for the caller. */
  private static void end(ExecutorService threads) {
    threads.shutdownNow();
    long deadline = System.nanoTime() + TIME_TO_WIND_UP.toNanos();
    boolean interrupted = false;
    while (!threads.isTerminated() && deadline - System.nanoTime() > 0) {
      try {
        threads.awaitTermination(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
