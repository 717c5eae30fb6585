package reduce.oracles.device;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import reduce.oracles.process.Limits;
import reduce.oracles.process.Scratch;

/** The workers of one API. There are never more of them than there have been callers at once. */
final class WorkerPool {
  private static final String CLOSED = "the devices have been closed";

  private final Device.Api api;
  private final Scratch scratch;
  private final Map<String, String> environment;

  /** It is never shut down, since a task may need a thread as we close. Idle threads end. */
  private final ExecutorService threads =
      Executors.newCachedThreadPool(
          work -> {
            Thread thread = new Thread(work, "device");
            thread.setDaemon(true);
            return thread;
          });

  private final Set<Worker> workers = new HashSet<>();
  private final Deque<Worker> idle = new ArrayDeque<>();
  private final Lock listing = new ReentrantLock();
  private @Nullable List<Device> devices;
  private int callers;
  private int mostCallers;
  private volatile boolean closed;

  WorkerPool(Device.Api api, Scratch scratch, Map<String, String> environment) {
    this.api = api;
    this.scratch = scratch;
    this.environment = environment;
  }

  List<Device> devices() throws InterruptedException {
    listing.lockInterruptibly();
    try {
      if (devices == null) {
        devices = call(Worker::devices);
      }
      return devices;
    } catch (IOException e) {
      LoggerFactory.getLogger(WorkerPool.class).debug("cannot list the devices of {}", api, e);
      devices = List.of();
      return devices;
    } finally {
      listing.unlock();
    }
  }

  Outcome run(Job job, Limits limits) throws InterruptedException {
    try {
      Outcome outcome = call(worker -> worker.run(job, limits));
      // A worker that we have killed must not look like a driver's crash.
      return closed ? new Outcome.Refused(CLOSED) : outcome;
    } catch (IOException e) {
      return new Outcome.Refused(String.valueOf(e.getMessage()));
    }
  }

  private interface Task<T> {
    T on(Worker worker) throws IOException, InterruptedException;
  }

  /** Another thread does the task, so that an interrupt costs no worker. */
  private <T> T call(Task<T> task) throws IOException, InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    try {
      return submit(task).get();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof IOException failure) {
        throw failure;
      }
      throw new IllegalStateException(e);
    } finally {
      synchronized (this) {
        callers--;
      }
    }
  }

  private synchronized <T> Future<T> submit(Task<T> task) throws IOException, InterruptedException {
    if (++callers > mostCallers) {
      mostCallers = callers;
    }
    while (!closed && idle.isEmpty() && workers.size() >= mostCallers) {
      wait();
    }
    if (closed) {
      throw new IOException(CLOSED);
    }
    Worker worker = idle.isEmpty() ? Worker.start(api, scratch, environment, threads) : idle.pop();
    workers.add(worker);
    return threads.submit(
        () -> {
          try {
            return task.on(worker);
          } finally {
            giveBack(worker);
          }
        });
  }

  private void giveBack(Worker worker) {
    boolean isReusable = worker.isReusable();
    if (!isReusable) {
      worker.close();
    }
    synchronized (this) {
      if (isReusable) {
        idle.push(worker);
      } else {
        workers.remove(worker);
      }
      notifyAll();
    }
  }

  synchronized void close() {
    closed = true;
    workers.forEach(Worker::close);
    workers.clear();
    notifyAll();
  }
}
