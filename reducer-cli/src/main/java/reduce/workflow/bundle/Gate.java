package reduce.workflow.bundle;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import reduce.oracles.Refusal;
import reduce.oracles.host.Host;
import reduce.oracles.process.Workspace;
import reduce.workflow.steps.Link;

/** The last test before a report: each result must fail as a maintainer will run it. */
record Gate(Host host, Published published, LocalNames names) {
  /**
   * The scripts that do not show their failures, from the published files alone.
   *
   * @param areConfirmed whether the search has come to its closing check
   * @throws Refusal if a result does not fail under its own command either
   */
  List<String> silentScripts(List<Link> links, boolean areConfirmed)
      throws IOException, InterruptedException {
    Path folder = host.scratch().newFolder();
    Path tools = host.scratch().newFolder();
    try {
      published.unpackIn(folder);
      Map<String, String> settings = withCopiesIn(tools, links.get(0));
      List<String> silent = new ArrayList<>();
      for (Link link : links) {
        if (!ScriptTrial.shows(
            link, folder.resolve(link.place().script()), settings, areConfirmed)) {
          refuseUnlessItFails(link);
          silent.add(link.place().script());
        }
      }
      return silent;
    } finally {
      host.scratch().release(folder);
      host.scratch().release(tools);
    }
  }

  /** A tool that is a script of the user's may write beside itself, here as in any call. */
  private Map<String, String> withCopiesIn(Path folder, Link link) throws IOException {
    Workspace workspace = link.problem().subject().bench().workspace();
    Path working = workspace.furnish(folder, link.command(), new byte[0]);
    return names.environment(
        program -> workspace.loanFor(link.command()).scriptIn(working, program));
  }

  private static void refuseUnlessItFails(Link link) throws InterruptedException {
    if (!link.problem().strict().shows(link.command(), link.text())) {
      throw Refusal.doesNotFail(
          link.place().text()
              + " no longer fails, so no report is written. Either a tool or a file that it reads changed during the run, or the failure comes and goes.");
    }
  }
}
