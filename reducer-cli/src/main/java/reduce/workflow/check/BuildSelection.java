package reduce.workflow.check;

import static java.util.function.Predicate.not;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import reduce.oracles.host.Host;
import reduce.shell.Command;
import reduce.shell.Stage;
import reduce.workflow.bundle.ReproScript;
import reduce.workflow.privacy.Privacy;
import reduce.workflow.stored.KeptOriginal;
import reduce.workflow.stored.Report;

/**
 * Gives a bundle's commands the builds that variables such as CLSPV name, with their sibling tools,
 * or else those that were reduced with.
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
        : withBuilds(command, Command.parse(original.resultIn(report).command()));
  }

  private Command withBuilds(Command command, Command published) {
    List<Stage> stages = new ArrayList<>();
    for (Stage stage : command.stages()) {
      String name = published.stages().get(stages.size()).program();
      List<String> environment = new ArrayList<>(stage.environment());
      kept.ifPresent(
          original ->
              original.settings().forEach((key, value) -> environment.add(key + "=" + value)));

      stages.add(
          stage
              .withProgram(chosen(name).or(() -> chosenSibling(name)).orElse(formerBuild(name)))
              .withEnvironment(environment));
    }
    return new Command(stages);
  }

  /** Whether a result needs a tool that the user's chosen build of its project does not have. */
  boolean lackSiblingFor(Report.Result result) {
    return Command.parse(result.command()).stages().stream()
        .map(Stage::program)
        .anyMatch(
            name ->
                chosen(name).isEmpty()
                    && chosenBeside(name).isPresent()
                    && chosenSibling(name).isEmpty());
  }

  private List<String> programs() {
    return report.tools().stream().map(Report.Build::program).toList();
  }

  /** The build that a program's own variable names. */
  private Optional<String> chosen(String name) {
    return Optional.ofNullable(ReproScript.variablesFor(programs()).get(name))
        .map(host.environment()::get)
        .filter(not(String::isEmpty))
        .map(
            program ->
                program.contains("/") ? host.directory().resolve(program).toString() : program);
  }

  /** The build that is chosen for another tool of the same project. */
  private Optional<Path> chosenBeside(String name) {
    return programs().stream()
        .filter(other -> host.toolbox().areSiblings(other, name))
        .flatMap(other -> chosen(other).stream())
        .findFirst()
        .map(program -> host.programOf(Stage.of(List.of(program))));
  }

  private Optional<String> chosenSibling(String name) {
    return chosenBeside(name)
        .flatMap(build -> host.builds().siblingOf(build, host.toolbox().toolOf(name).name()))
        .map(Path::toString);
  }

  private String formerBuild(String name) {
    return kept.map(original -> original.programs().get(name))
        .filter(BuildSelection::isOfThisMachine)
        .orElse(name);
  }

  /** A program that is missing from an existing directory means a broken build. */
  static boolean isOfThisMachine(String path) {
    File file = new File(path);
    return file.isAbsolute()
        && (file.exists()
            || (!Privacy.isOnEveryMachine(path) && new File(file.getParent()).isDirectory()));
  }
}
