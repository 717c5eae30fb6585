package reduce.workflow.run;

import java.time.Duration;

/** Does something after a while, unless it is closed first. */
final class Alarm implements AutoCloseable {
  private final Thread waiter;
  private boolean closed;
  private boolean rang;

  Alarm(Duration delay, Runnable action) {
    waiter = new Thread(() -> ringAfter(delay, action), "alarm");
    waiter.setDaemon(true);
    waiter.start();
  }

  private void ringAfter(Duration delay, Runnable action) {
    try {
      Thread.sleep(Math.max(0, delay.toMillis()));
    } catch (InterruptedException closedFirst) {
      return;
    }
    synchronized (this) {
      if (!closed) {
        rang = true;
        action.run();
      }
    }
  }

  synchronized boolean rang() {
    return rang;
  }

  @Override
  public synchronized void close() {
    closed = true;
    waiter.interrupt();
  }
}
