package reduce.oracles.judge;

import java.time.Duration;
import reduce.oracles.process.Call;
import reduce.oracles.process.Run;
import reduce.oracles.process.Runner;

/** Counts the calls that are made for one input, and the time for which any of them is running. */
public final class CallCounter {
  private int calls;
  private int running;
  private long since;
  private long busyNanos;

  public Run count(Runner runner, Call call) throws InterruptedException {
    begin();
    try {
      return runner.run(call);
    } finally {
      end();
    }
  }

  private synchronized void begin() {
    calls++;
    if (running++ == 0) {
      since = System.nanoTime();
    }
  }

  private synchronized void end() {
    if (--running == 0) {
      busyNanos += System.nanoTime() - since;
    }
  }

  public synchronized int calls() {
    return calls;
  }

  /** For how long there was a call to wait for. */
  public synchronized Duration busy() {
    return Duration.ofNanos(busyNanos);
  }
}
