package reduce.oracles.source;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.oracles.judge.TestRunner;
import reduce.oracles.process.Limits;
import reduce.oracles.process.TestCase;
import reduce.shell.Command;
import reduce.shell.Stage;

/** The jobs that clang's driver runs by itself, which {@code -###} lists. */
public final class DriverJobs {
  /** The driver's name for a file between its jobs, which has a random part. */
  private static final Pattern TEMPORARY =
      Pattern.compile("^/.*/reduce-[\\d-]+/\\d+/(?:.*/)?(.*?)(?:-\\p{XDigit}{6})?(?=\\.\\w+$)");

  private DriverJobs() {}

  /** A test case's command with those jobs in the place of the driver, if it starts with one. */
  public static Command spelledOut(TestCase testCase, TestRunner runner)
      throws InterruptedException {
    Command command = testCase.command();
    Stage driver = command.stages().get(0);
    if (!FrontEnd.isDriver(driver, runner.host().toolbox())
        || driver.arguments().contains("-emit-llvm")
        || driver.piped()) {
      return command;
    }
    Stage listing =
        new Stage(driver.environment(), driver.words(), List.of(), false).plus(List.of("-###"));
    List<Stage> jobs =
        runner
            .bare()
            .run(testCase.with(new Command(List.of(listing))), Limits.NONE)
            .run()
            .output()
            .lines()
            .filter(line -> line.startsWith(" \""))
            .map(line -> Command.parse(line).stages().get(0))
            .map(job -> job.mapOperands(word -> TEMPORARY.matcher(word).replaceFirst("$1")))
            .toList();
    return jobs.size() < 2
        ? command
        : new Command(Stream.concat(jobs.stream(), command.stages().stream().skip(1)).toList());
  }
}
