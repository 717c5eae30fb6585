package reduce.workflow.bundle;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.oracles.host.Host;
import reduce.oracles.process.Call;
import reduce.oracles.process.Limits;
import reduce.oracles.process.Run;
import reduce.oracles.process.TestCase;
import reduce.oracles.spi.Tool;
import reduce.workflow.files.FileNames;
import reduce.workflow.request.Fingerprints;
import reduce.workflow.stored.Report;

/** Says which builds of the tools were run. */
final class ToolVersions {
  private static final Pattern REPOSITORY = Pattern.compile("/([^/]+)/(?:-/)?issues");

  private ToolVersions() {}

  /** Describes programs, given by the names that the bundle has for them. */
  static List<Report.Build> of(Map<String, Path> programs, Host host, UnaryOperator<String> mask)
      throws IOException, InterruptedException {
    List<Report.Build> builds = new ArrayList<>();
    for (Map.Entry<String, Path> named : programs.entrySet()) {
      Tool tool = host.toolbox().toolOf(named.getValue().toString());
      Optional<String> version = host.builds().versionOf(named.getValue());
      // The version that clspv or llvm-spirv prints is LLVM's, which pins down only a package.
      Path program = named.getValue().toRealPath();
      boolean isPackaged =
          version.isPresent() && (program.startsWith("/usr/bin") || program.startsWith("/usr/lib"));
      builds.add(
          new Report.Build(
              tool.name(),
              named.getKey(),
              mask.apply(version.orElse("")),
              isPackaged ? "" : Fingerprints.sha256(program),
              isPackaged ? "" : commitAround(program, tool, host),
              tool.tracker().orElse("")));
    }
    return builds;
  }

  /** A program may lie in the user's own repository, so a checkout must have the tool's remote. */
  private static String commitAround(Path program, Tool tool, Host host)
      throws InterruptedException {
    boolean isInCheckout =
        Stream.iterate(program.getParent(), Objects::nonNull, Path::getParent)
            .anyMatch(directory -> Files.exists(directory.resolve(".git")));
    Matcher project = REPOSITORY.matcher(tool.tracker().orElse(""));
    if (!isInCheckout || !project.find() || host.builds().programs().find("git").isEmpty()) {
      return "";
    }
    Pattern remote =
        Pattern.compile("(?i)[/:]" + Pattern.quote(project.group(1)) + "(?:\\.git)?/?\\s");
    return remote.matcher(git(program, host, "remote", "-v")).find()
        ? git(program, host, "rev-parse", "HEAD")
        : "";
  }

  private static String git(Path program, Host host, String action, String argument)
      throws InterruptedException {
    String checkout = FileNames.directoryOf(program).toString();
    TestCase asking = TestCase.of(List.of("git", "-C", checkout, action, argument));
    Run run = host.runner().run(Call.of(asking, Limits.NONE));
    return run.succeeded() ? run.output().strip() : "";
  }
}
