package reduce.oracles.process;

import java.io.InputStream;
import java.io.OutputStream;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** A process that a {@link ForkServer} has started. */
final class ForkedProcess extends Process {
  /** The status of a process whose server has ended, which says nothing about the tool. */
  static final int LOST = -1;

  private final ProcessHandle handle;
  private final OutputStream input;
  private final InputStream output;
  private final InputStream errors;
  private final CompletableFuture<Integer> status;
  private final CountDownLatch ended = new CountDownLatch(1);

  ForkedProcess(
      ProcessHandle handle,
      OutputStream input,
      InputStream output,
      InputStream errors,
      CompletableFuture<Integer> status) {
    this.handle = handle;
    this.input = input;
    this.output = output;
    this.errors = errors;
    this.status = status;
    var unused = status.thenRun(ended::countDown);
  }

  @Override
  public OutputStream getOutputStream() {
    return input;
  }

  @Override
  public InputStream getInputStream() {
    return output;
  }

  @Override
  public InputStream getErrorStream() {
    return errors;
  }

  @Override
  public int waitFor() throws InterruptedException {
    ended.await();
    return exitValue();
  }

  @Override
  public boolean waitFor(long timeout, TimeUnit unit) throws InterruptedException {
    return ended.await(timeout, unit);
  }

  @Override
  public int exitValue() {
    if (isAlive()) {
      throw new IllegalThreadStateException();
    }
    return status.join();
  }

  @Override
  public boolean isAlive() {
    return !status.isDone();
  }

  @Override
  public CompletableFuture<Process> onExit() {
    return status.thenApply(any -> this);
  }

  @Override
  public ProcessHandle toHandle() {
    return handle;
  }

  @Override
  public void destroy() {
    handle.destroyForcibly();
  }
}
