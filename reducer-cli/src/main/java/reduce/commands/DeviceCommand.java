package reduce.commands;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import reduce.commands.console.Terminal;
import reduce.oracles.host.Host;
import reduce.oracles.judge.FailureSpec;
import reduce.oracles.process.Programs;
import reduce.oracles.process.Run;
import reduce.shell.Command;
import reduce.workflow.Workflow;
import reduce.workflow.prose.Printable;
import reduce.workflow.request.Request;
import reduce.workflow.request.SearchSettings;

/** The two commands that a bundle's script ends with, if its failure is on a device. */
abstract class DeviceCommand implements Callable<Integer> {
  @CommandLine.Command(
      name = "compare",
      header = "Runs a kernel on a device and on the reference, and compares the results.",
      customSynopsis = "reduce compare DEVICE FILE [MODULE] [--launch=FILE] [BUILD-OPTION]...",
      exitCodeListHeading = "%nExit status:%n",
      exitCodeList = {"0:the outputs agree", "1:the result is wrong", "2:no compiler is blamed"})
  static final class Compare extends DeviceCommand {}

  @CommandLine.Command(
      name = "compile",
      header = "Has a device's OpenCL driver compile a source.",
      customSynopsis = "reduce compile DEVICE FILE [BUILD-OPTION]...",
      exitCodeListHeading = "%nExit status:%n",
      exitCodeList = {
        "0:it compiles",
        "2:the driver refuses it",
        "128+N:the driver dies of signal N"
      })
  static final class Compile extends DeviceCommand {}

  @Spec private CommandSpec spec;

  @Parameters(
      index = "0",
      paramLabel = "DEVICE",
      description = "A part of its name or version, or `any` for the first.")
  private String device = "";

  @Parameters(index = "1", paramLabel = "FILE", description = "The OpenCL C source.")
  private String source = "";

  @CommandLine.Unmatched private List<String> rest = new ArrayList<>();

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Print this help.")
  boolean help;

  @Override
  public Integer call() throws InterruptedException {
    Command command =
        Command.of(
            Stream.concat(
                    Stream.of(Programs.OWN, spec.name(), device, Command.INPUT), rest.stream())
                .toList());
    Request request =
        new Request(
            source, null, FailureSpec.NONE.withCommands(command, null), SearchSettings.ONE_RUN);
    try (Host host = ReduceCommand.openHost()) {
      Run run = Workflow.on(host).run(request);
      Terminal.OUT.print(Printable.lines(run.output()));
      return run.status();
    }
  }
}
