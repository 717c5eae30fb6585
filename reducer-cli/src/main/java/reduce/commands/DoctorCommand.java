package reduce.commands;

import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import reduce.commands.console.Summary;
import reduce.commands.console.Terminal;
import reduce.oracles.host.Host;
import reduce.workflow.doctor.InstalledTools;
import reduce.workflow.stored.Json;

/** {@code reduce doctor}. */
@CommandLine.Command(
    name = "doctor",
    header = "Lists the tools and devices that reduce finds, and how to install the rest.",
    exitCodeListHeading = "%nExit status:%n",
    exitCodeList = {"0:some compiler is installed", "3:none is"})
final class DoctorCommand implements Callable<Integer> {
  @Option(names = "--json", description = "Print the result as JSON.")
  private boolean json;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Print this help.")
  boolean help;

  @Override
  public Integer call() throws InterruptedException {
    InstalledTools checkup;
    try (Host host = ReduceCommand.openHost()) {
      checkup = InstalledTools.of(host.pooled(2));
    }
    Terminal.OUT.print(json ? Json.of(checkup) : Summary.of(checkup));
    return checkup.tools().isEmpty() ? ExitStatus.MISSING_TOOL : ExitStatus.OK;
  }
}
