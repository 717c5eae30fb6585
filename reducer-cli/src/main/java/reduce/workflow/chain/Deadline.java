package reduce.workflow.chain;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import reduce.workflow.stored.Ending;

/** Interrupts work that outlasts {@code --max-time}. */
public final class Deadline {
  /** Work that gives a result. */
  public interface Task<T, E extends Exception> {
    T run() throws E, InterruptedException;
  }

  interface Work {
    void run() throws InterruptedException;
  }

  private Deadline() {}

  static Ending run(Duration time, Work work) {
    Task<Ending, RuntimeException> task =
        () -> {
          work.run();
          return Ending.FINISHED;
        };
    try {
      return get(time, task, () -> {}).orElse(Ending.OUT_OF_TIME);
    } catch (InterruptedException e) {
      return Ending.INTERRUPTED;
    }
  }

  /**
   * The result of a task; nothing if it is out of time.
   *
   * @param whenLate runs just before the task is interrupted
   */
  static <T, E extends Exception> Optional<T> get(Duration time, Task<T, E> task, Runnable whenLate)
      throws E, InterruptedException {
    Thread worker = Thread.currentThread();
    CompletableFuture<Boolean> isLate = new CompletableFuture<>();
    CompletableFuture<Void> alarm =
        isLate.thenAccept(
            late -> {
              if (late) {
                whenLate.run();
                worker.interrupt();
              }
            });
    try {
      var unused = isLate.completeOnTimeout(true, time.toMillis(), MILLISECONDS);
      return Optional.of(task.run());
    } catch (Exception e) {
      // An interrupt that comes while a file is read shows as an I/O error.
      if (isLate.getNow(false) && (e instanceof InterruptedException || worker.isInterrupted())) {
        return Optional.empty();
      }
      throw e;
    } finally {
      isLate.complete(false);
      alarm.join();
      if (isLate.join()) {
        // The alarm may have come just after the work's end.
        Thread.interrupted();
      }
    }
  }
}
