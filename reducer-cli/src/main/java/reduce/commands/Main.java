package reduce.commands;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import reduce.commands.console.Terminal;

/** The entry point of {@code reduce}. */
public final class Main {
  private static final Duration TIME_TO_WIND_UP = Duration.ofSeconds(20);

  private Main() {}

  /** Runs a command line, and exits with its status. */
  public static void main(String[] args) {
    Logging.silence();
    System.setErr(Terminal.ERR);
    CountDownLatch done = new CountDownLatch(1);
    Thread main = Thread.currentThread();
    ErrorHandler failures = new ErrorHandler();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> windUp(main, done, failures)));
    int status = ExitStatus.OWN_FAULT;
    try {
      status = run(List.of(args), failures);
    } catch (RuntimeException | Error e) {
      status = failures.explain(e, List.of(args));
    } finally {
      done.countDown();
      System.exit(ExitStatus.forLauncher(status));
    }
  }

  private static int run(List<String> args, ErrorHandler failures) {
    int dashes = args.contains("--") ? args.indexOf("--") : args.size();
    List<String> own = args.subList(0, dashes);
    ReduceCommand reduce =
        new ReduceCommand(args.subList(Math.min(dashes + 1, args.size()), args.size()));
    int status =
        reduce
            .parserFor(own.isEmpty() ? "" : own.get(0))
            .setExpandAtFiles(false)
            .setAllowOptionsAsOptionParameters(true)
            .setAllowSubcommandsAsOptionParameters(true)
            .setOverwrittenOptionsAllowed(true)
            .setParameterExceptionHandler(failures)
            .setExecutionStrategy(failures)
            .setExitCodeExceptionMapper(e -> ExitStatus.OWN_FAULT)
            .execute(own.toArray(String[]::new));
    if (Terminal.OUT.checkError() || System.out.checkError()) {
      Terminal.ERR.println("reduce: cannot write to standard output");
      return ExitStatus.USAGE;
    }
    return status;
  }

  /** On Ctrl-C or SIGTERM, lets the work in hand save its best so far. */
  private static void windUp(Thread main, CountDownLatch done, ErrorHandler failures) {
    if (done.getCount() == 0) {
      return;
    }
    failures.expectInterrupt();
    main.interrupt();
    try {
      done.await(TIME_TO_WIND_UP.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    Runtime.getRuntime().halt(ExitStatus.INTERRUPTED);
  }
}
