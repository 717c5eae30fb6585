package reduce.workflow.explain;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import reduce.oracles.host.Builds;
import reduce.oracles.host.Host;
import reduce.oracles.process.Programs;
import reduce.oracles.process.TestCase;
import reduce.oracles.source.DriverJobs;
import reduce.shell.Command;
import reduce.shell.Stage;
import reduce.workflow.files.FileNames;
import reduce.workflow.reproducer.Evidence;
import reduce.workflow.reproducer.Reproduction;

/**
 * Another installed build, in the place of the one that a command runs.
 *
 * @param own the word by which the command names its build
 */
record BuildSwap(String own, Path build, boolean isOlder) {
  private static final int MOST_BUILDS = 3;

  /** The other builds of the tool at fault, the newest first. */
  static List<BuildSwap> allFor(Reproduction failed) throws InterruptedException {
    Host host = failed.host();
    Evidence evidence = Evidence.of(failed.failure(), failed.trial());
    Stage stage =
        failed.command().stages().get(Blame.of(failed, evidence).stage().orElse(evidence.stage()));
    // A script of the user's may well share its name with some program that has another job.
    if (stage.isShell()
        || (stage.program().contains("/") && !host.toolbox().knows(stage.program()))) {
      return List.of();
    }
    Path program = host.programOf(stage);
    Builds builds = host.builds();
    String tool = host.toolOf(stage).name();
    if (builds.of(tool).stream().allMatch(build -> isSameBuild(build, program))) {
      return List.of();
    }
    List<BuildSwap> swaps = new ArrayList<>();
    List<String> own = toolsRunBy(failed.command(), failed);
    for (Path build : builds.newestFirst(tool)) {
      BuildSwap swap = new BuildSwap(stage.program(), build, builds.isOlder(build, program));
      if (swaps.size() < MOST_BUILDS
          && !isSameBuild(build, program)
          && toolsRunBy(swap.in(failed.command()), failed).equals(own)) {
        swaps.add(swap);
      }
    }
    return swaps;
  }

  /** An older clang hands SPIR-V to the translator, and so says nothing of LLVM's own back end. */
  private static List<String> toolsRunBy(Command command, Reproduction failed)
      throws InterruptedException {
    TestCase testCase = failed.trial().testCase().with(command);
    return DriverJobs.spelledOut(testCase, failed.setup().runner()).stages().stream()
        .map(stage -> failed.host().toolOf(stage).name())
        .toList();
  }

  private static boolean isSameBuild(Path one, Path other) {
    return Programs.real(one).equals(Programs.real(other));
  }

  /** The word for the other build: its name, unless that is the name of both. */
  String program() {
    String name = FileNames.name(build);
    return name.equals(new File(own).getName()) ? build.toString() : name;
  }

  boolean isIn(Command command) {
    return command.stages().stream().map(Stage::program).anyMatch(own::equals);
  }

  Command in(Command command) {
    return command.mapStages(
        stage -> stage.program().equals(own) ? stage.withProgram(program()) : stage);
  }
}
