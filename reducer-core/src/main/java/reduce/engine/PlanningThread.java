package reduce.engine;

import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;

/**
 * Works out the states of a search on a thread of its own. The searching thread only waits, and so
 * can be interrupted however long a language takes to list or apply its edits.
 */
final class PlanningThread implements AutoCloseable {
  private final ExecutorService thread = Executors.newSingleThreadExecutor(PlanningThread::daemon);

  /** Work that is abandoned must not keep the program alive. */
  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "reduce-planner");
    thread.setDaemon(true);
    return thread;
  }

  /** Ends the work in hand if nobody waits for it any more. */
  static void stopIfAbandoned() {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException();
    }
  }

  <T> T workOut(Supplier<T> work) throws InterruptedException {
    try {
      return thread.submit(work::get).get();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException fault ? fault : new IllegalStateException(e);
    }
  }

  @Override
  public void close() {
    thread.shutdownNow();
  }
}
