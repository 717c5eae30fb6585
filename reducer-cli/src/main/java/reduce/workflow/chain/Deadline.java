package reduce.workflow.chain;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import reduce.workflow.stored.Ending;

/** Interrupts work that outlasts {@code --max-time}. */
final class Deadline {
  interface Work {
    void run() throws InterruptedException;
  }

  private Deadline() {}

  static Ending run(Duration time, Work work) {
    Thread worker = Thread.currentThread();
    CompletableFuture<Boolean> isLate = new CompletableFuture<>();
    CompletableFuture<Void> alarm =
        isLate.thenAccept(
            late -> {
              if (late) {
                worker.interrupt();
              }
            });
    try {
      var unused = isLate.completeOnTimeout(true, time.toMillis(), MILLISECONDS);
      work.run();
      return Ending.FINISHED;
    } catch (InterruptedException e) {
      return isLate.getNow(false) ? Ending.OUT_OF_TIME : Ending.INTERRUPTED;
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
