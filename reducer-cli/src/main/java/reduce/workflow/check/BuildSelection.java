package reduce.workflow.check;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import reduce.oracles.host.Host;
import reduce.shell.Command;
import reduce.shell.Stage;
import reduce.workflow.bundle.ReproScript;
import reduce.workflow.privacy.Privacy;
import reduce.workflow.stored.KeptOriginal;
import reduce.workflow.stored.Report;

/**
 * Gives a bundle's commands the builds that variables such as CLSPV name, or else those that were
 * reduced with.
 */
record BuildSelection(Host host, Report report, Optional<KeptOriginal> kept) {
  Command forResult(Report.Result result) {
    Command command = Command.parse(result.command());
    return result.isTested() ? command : withBuilds(command, command);
  }

  /** The original's command has the stages of the first result's, under their local names. */
  Command forOriginal(KeptOriginal original) {
    Command command = Command.parse(original.command());
    return report.main().isTested()
        ? command
        : withBuilds(command, Command.parse(report.main().command()));
  }

  private Command withBuilds(Command command, Command published) {
    Map<String, String> variables =
        ReproScript.variablesFor(report.tools().stream().map(Report.Build::program).toList());
    List<Stage> stages = new ArrayList<>();
    for (Stage stage : command.stages()) {
      String name = published.stages().get(stages.size()).program();
      List<String> environment = new ArrayList<>(stage.environment());
      kept.ifPresent(
          original ->
              original.settings().forEach((key, value) -> environment.add(key + "=" + value)));
      String override = host.environment().getOrDefault(variables.getOrDefault(name, ""), "");
      stages.add(
          stage
              .withProgram(override.isEmpty() ? formerBuild(name) : located(override))
              .withEnvironment(environment));
    }
    return new Command(stages);
  }

  private String located(String program) {
    return program.contains("/") ? host.directory().resolve(program).toString() : program;
  }

  private String formerBuild(String name) {
    return kept.map(original -> original.programs().get(name))
        .filter(BuildSelection::isOfThisMachine)
        .orElse(name);
  }

  /**
   * Where its directory is still there, a missing program is a broken build, and no other will do.
   */
  static boolean isOfThisMachine(String path) {
    File file = new File(path);
    return file.isAbsolute()
        && (file.exists()
            || (!Privacy.isOnEveryMachine(path) && new File(file.getParent()).isDirectory()));
  }
}
