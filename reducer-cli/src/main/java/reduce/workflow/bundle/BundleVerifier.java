package reduce.workflow.bundle;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import reduce.oracles.UserError;
import reduce.oracles.host.Host;
import reduce.oracles.process.Workspace;
import reduce.workflow.steps.StepResult;

/** The last test before a report: each result must fail as a maintainer will run it. */
record BundleVerifier(Host host, PublishedFiles published, LocalNames localNames) {
  /**
   * The scripts that do not show their failures, from the published files alone.
   *
   * @param areConfirmed whether the search has come to its closing check
   * @throws UserError if a result does not fail under its own command either
   */
  List<String> silentScripts(List<StepResult> steps, boolean areConfirmed)
      throws IOException, InterruptedException {
    Path directory = host.scratch().newDirectory();
    Path tools = host.scratch().newDirectory();
    try {
      published.unpackIn(directory);
      Map<String, String> settings = withCopiesIn(tools, steps.get(0));
      List<String> silent = new ArrayList<>();
      for (StepResult step : steps) {
        if (!ReproScriptRun.shows(
            step, directory.resolve(step.names().script()), settings, areConfirmed)) {
          refuseUnlessItFails(step);
          silent.add(step.names().script());
        }
      }
      return silent;
    } finally {
      host.scratch().release(directory);
      host.scratch().release(tools);
    }
  }

  /** A tool that is a script of the user's may write beside itself, here as in any call. */
  private Map<String, String> withCopiesIn(Path directory, StepResult step) throws IOException {
    Workspace workspace = step.problem().setup().runner().workspace();
    Path working = workspace.furnish(directory, step.command(), new byte[0]);
    return localNames.environment(
        program -> workspace.filesFor(step.command()).scriptIn(working, program));
  }

  private static void refuseUnlessItFails(StepResult step) throws InterruptedException {
    if (!step.problem().strict().shows(step.command(), step.text())) {
      throw UserError.doesNotFail(
          step.names().text()
              + " no longer fails, so no report is written. Either a tool or a file that it reads changed during the run, or the failure comes and goes.");
    }
  }
}
