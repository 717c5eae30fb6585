package reduce.workflow.check;

import static java.util.function.Predicate.not;

import java.io.File;
import java.util.Optional;
import java.util.stream.Stream;
import reduce.oracles.host.Host;
import reduce.oracles.host.Toolbox;
import reduce.oracles.kernel.DeviceStage;
import reduce.shell.Command;
import reduce.shell.Stage;
import reduce.workflow.stored.KeptOriginal;
import reduce.workflow.stored.Report;

/** Keeps a script that succeeds only for lack of a program or a file from counting as a fix. */
record MissingDependencyCheck(Host host, Report report, Optional<KeptOriginal> kept) {
  /** Why a run that showed no failure does not prove that the tool ran. */
  Optional<String> doubtOn(Command command, Report.Result result) {
    if (!result.isTested() && command.stages().stream().noneMatch(Stage::isShell)) {
      return Optional.empty();
    }
    if (kept.isEmpty() && !report.confirmed()) {
      return Optional.of("it cannot be told: the bundle's own files never showed the failure");
    }
    Stream<String> needs =
        kept.map(original -> original.needs().stream())
            .orElseGet(() -> report.tools().stream().map(Report.Build::program));
    return needs
        .filter(not(this::isThere))
        .findFirst()
        .map(missing -> "it cannot be told: " + missing + " is missing");
  }

  /** The same for a command that the user gives now. An unknown program may be any tool. */
  Optional<String> doubtOnAnother(Command command, Report.Result result) {
    String tool = result.signature().tool();
    Toolbox toolbox = host.toolbox();
    boolean runsOnlyOthers =
        toolbox.knows(tool)
            && DeviceStage.compilerOrDriverOf(command).stages().stream()
                .map(Stage::program)
                .allMatch(
                    program ->
                        toolbox.knows(program) && !toolbox.toolOf(program).name().equals(tool));
    return runsOnlyOthers ? Optional.of("this command does not run " + tool) : Optional.empty();
  }

  private boolean isThere(String path) {
    File file = new File(path);
    return BuildSelection.isOfThisMachine(path)
        ? file.exists()
        : host.builds().programs().find(file.getName()).isPresent();
  }
}
