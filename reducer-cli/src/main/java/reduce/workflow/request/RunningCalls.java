package reduce.workflow.request;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import reduce.oracles.host.Host;
import reduce.oracles.process.Call;
import reduce.oracles.process.Run;
import reduce.oracles.process.Runner;
import reduce.shell.Command;

/** The calls that are under way, so that the user can be told what a wait is for. */
public final class RunningCalls {
  /** One call, with the value of {@link System#nanoTime} at its start. */
  public record Started(Command command, long nanos) {
    public Duration age() {
      return Duration.ofNanos(System.nanoTime() - nanos);
    }

    /** The names of the programs that it runs. */
    public String programs() {
      return command.stages().stream()
          .map(stage -> new File(stage.program()).getName())
          .distinct()
          .collect(joining(", "));
    }
  }

  private final List<Started> running = new ArrayList<>();

  /** The same host, with its calls listed here while they last. */
  public Host watch(Host host) {
    return new Host(
        host.directory(),
        host.environment(),
        host.scratch(),
        call -> run(call, host.runner()),
        host.toolbox(),
        host.devices(),
        host.pool());
  }

  public synchronized Optional<Started> oldest() {
    return running.stream().findFirst();
  }

  private Run run(Call call, Runner runner) throws InterruptedException {
    Started started = new Started(call.testCase().command(), System.nanoTime());
    synchronized (this) {
      running.add(started);
    }
    try {
      return runner.run(call);
    } finally {
      synchronized (this) {
        running.remove(started);
      }
    }
  }
}
