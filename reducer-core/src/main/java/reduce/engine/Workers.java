package reduce.engine;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Calls an oracle on a pool of threads. One thread, the search's, uses this class. */
final class Workers implements AutoCloseable {
  /** A verdict, and how long the oracle took over it; no time if the cache had it. */
  record Reply(Verdict verdict, Optional<Duration> time) {}

  private final Oracle oracle;
  private final Cache cache;
  private final int count;
  private final ExecutorService pool;
  private final Semaphore finished = new Semaphore(0);
  private final Map<String, Future<Reply>> calls = new HashMap<>();

  Workers(Oracle oracle, Cache cache, int count) {
    this.oracle = oracle;
    this.cache = cache;
    this.count = count;
    this.pool = Executors.newFixedThreadPool(count);
  }

  /** Has a candidate judged, unless it has been or is being. */
  void start(String text, String digest) {
    if (calls.containsKey(digest) || cache.recall(digest).isPresent()) {
      return;
    }
    FutureTask<Reply> call =
        new FutureTask<>(() -> judge(text, digest)) {
          @Override
          protected void done() {
            finished.release();
          }
        };
    calls.put(digest, call);
    pool.execute(call);
  }

  private Reply judge(String text, String digest) throws InterruptedException {
    long started = System.nanoTime();
    Verdict verdict = oracle.judge(text);
    cache.remember(digest, verdict);
    return new Reply(verdict, Optional.of(Duration.ofNanos(System.nanoTime() - started)));
  }

  boolean isBusyWith(String digest) {
    Future<Reply> call = calls.get(digest);
    return call != null && !call.isDone();
  }

  boolean hasIdleWorker() {
    return calls.values().stream().filter(call -> !call.isDone()).count() < count;
  }

  void awaitAnyCall() throws InterruptedException {
    finished.acquire();
    finished.drainPermits();
  }

  /** The reply on a candidate that was started. */
  Reply collect(String digest) throws InterruptedException {
    Future<Reply> call = calls.remove(digest);
    try {
      return call == null
          ? new Reply(cache.recall(digest).orElseThrow(), Optional.empty())
          : call.get();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof InterruptedException interrupted) {
        throw interrupted;
      }
      throw e.getCause() instanceof RuntimeException fault ? fault : new IllegalStateException(e);
    }
  }

  void cancelAllBut(Set<String> needed) {
    calls
        .entrySet()
        .removeIf(call -> !needed.contains(call.getKey()) && call.getValue().cancel(true));
  }

  /** Waits for the calls to end, so that no process or scratch directory outlives the search. */
  @Override
  public void close() {
    pool.shutdownNow();
    boolean interrupted = Thread.interrupted();
    try {
      pool.awaitTermination(10, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      interrupted = true;
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
