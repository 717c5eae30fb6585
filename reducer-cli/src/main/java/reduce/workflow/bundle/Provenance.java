package reduce.workflow.bundle;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import reduce.command.Command;
import reduce.oracles.process.Limits;
import reduce.oracles.process.Programs;
import reduce.oracles.process.Run;
import reduce.oracles.process.Runner;
import reduce.oracles.process.Scratch;
import reduce.oracles.process.Workspace;
import reduce.oracles.tools.ToolInfo;
import reduce.workflow.files.FileNames;
import reduce.workflow.files.Sha256;

/** Says which build of a tool failed. */
final class Provenance {
  private Provenance() {}

  static Report.Build of(ToolInfo tool, Privacy privacy) throws IOException, InterruptedException {
    // The version that clspv or llvm-spirv prints is LLVM's, which pins down only a package.
    Path program = tool.path().toRealPath();
    boolean isPackaged =
        tool.version().isPresent()
            && (program.startsWith("/usr/bin") || program.startsWith("/usr/lib"));
    return new Report.Build(
        tool.name(),
        FileNames.name(Path.of(tool.program())),
        privacy.scrub(tool.version().orElse("")),
        isPackaged ? "" : Sha256.of(program),
        isPackaged ? "" : commitAround(program),
        tool.tracker().orElse(""));
  }

  private static String commitAround(Path program) throws InterruptedException {
    boolean isInCheckout =
        Stream.iterate(program.getParent(), Objects::nonNull, Path::getParent)
            .anyMatch(folder -> Files.exists(folder.resolve(".git")));
    if (!isInCheckout || Programs.find("git").isEmpty()) {
      return "";
    }
    Command ask =
        Command.of(
            List.of("git", "-C", FileNames.folderOf(program).toString(), "rev-parse", "HEAD"));
    try (Scratch scratch = new Scratch()) {
      Run run = new Runner(scratch, Workspace.plain("nothing")).run(ask, new byte[0], Limits.NONE);
      return run.succeeded() ? run.output().strip() : "";
    }
  }
}
