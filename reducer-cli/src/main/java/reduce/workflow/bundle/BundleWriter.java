package reduce.workflow.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import reduce.command.Command;
import reduce.engine.Signature;
import reduce.oracles.tools.ToolInfo;
import reduce.workflow.files.FileNames;
import reduce.workflow.files.WholeFiles;
import reduce.workflow.intake.Entry;
import reduce.workflow.intake.Intake;
import reduce.workflow.run.Ending;
import reduce.workflow.run.OtherBug;
import reduce.workflow.run.Outcome;
import reduce.workflow.run.Reduction;
import reduce.workflow.run.Request;
import reduce.workflow.run.Result;

/** Writes what a bug report needs into the folder of a reduction, and tries the scripts. */
public final class BundleWriter {
  private final Path folder;
  private final Reduction reduction;
  private final Request request;
  private final Outcome outcome;
  private final Privacy privacy;
  private final Published published;
  private final Map<String, String> programs = new LinkedHashMap<>();
  private final Map<String, String> settings = new LinkedHashMap<>();
  private final List<String> warnings = new ArrayList<>();
  private boolean confirmed;

  /** A writer for the outcome of a reduction that is still open, and so still holds the folder. */
  public BundleWriter(Path folder, Reduction reduction, Request request, Outcome outcome) {
    this.folder = folder;
    this.reduction = reduction;
    this.request = request;
    this.outcome = outcome;
    this.privacy = Privacy.ofThisMachine(localFolders(request, outcome));
    this.published = new Published(folder);
    this.confirmed = outcome.ending() != Ending.INTERRUPTED;
  }

  /** Writes the bundle. The report comes last, so a bundle that has one is whole. */
  public Bundle write(Intake intake, Entry input) throws IOException, InterruptedException {
    outcome.warnings().forEach(warning -> warnings.add(privacy.scrub(warning)));
    List<Report.Reduced> results = new ArrayList<>();
    for (Result result : outcome.results()) {
      results.add(writeResult(result, results.isEmpty() ? "repro.sh" : "repro-ir.sh"));
    }
    Report report = report(FileNames.name(Path.of(input.name())), results);
    List<String> sources = outcome.results().stream().map(Result::text).toList();
    published.add("ISSUE.md", IssuePage.of(report, sources));
    KeptOriginal.keep(folder, intake, input, request, reduction.command(), programs, settings);
    return new Bundle(folder, report, sources, published.finishWith(Report.FILE, report.toJson()));
  }

  private Report.Reduced writeResult(Result result, String script)
      throws IOException, InterruptedException {
    String file = "reduced" + result.suffix();
    published.add(file, result.text());
    if (result.bitcode().isPresent()) {
      published.add("reduced.bc", result.bitcode().get());
    }
    warnIfLocal(file, result.text());
    PortableCommand portable = new PortableCommand(result.command(), request, privacy);
    for (Map.Entry<String, Path> carried : portable.files().entrySet()) {
      String name = PortableCommand.FILES + "/" + carried.getKey();
      byte[] bytes = Files.readAllBytes(carried.getValue());
      published.add(name, bytes);
      warnIfLocal(name, new String(bytes, UTF_8));
    }
    programs.putAll(portable.programs());
    settings.putAll(portable.localSettings());
    Report.Reduced reduced =
        new Report.Reduced(
            file,
            toolInput(result, file),
            portable.command().toString(),
            request.criteria().loose() || result.signature().kind().equals("output")
                ? Objects.toString(request.criteria().regex(), "")
                : "",
            privacy.scrub(result.signature()),
            privacy.scrub(result.output()),
            result.before(),
            result.after());
    published.add(script, ReproScript.of(reduced, portable, outcome.timeout()));

    if (!reduced.isTested()) {
      published.add("regression" + result.suffix(), LitTest.of(result, privacy));
    }
    confirm(result, script, portable);
    return reduced;
  }

  /** A test script may look for the file under the input's own name, so it gets a copy. */
  private String toolInput(Result result, String text) throws IOException {
    String file = result.readsBitcode() ? "reduced.bc" : text;
    if (request.criteria().test().isEmpty()) {
      return file;
    }
    String copy = PortableCommand.FILES + "/" + FileNames.name(request.input());
    published.add(copy, Files.readAllBytes(folder.resolve(file)));
    return copy;
  }

  private void warnIfLocal(String file, String text) {
    if (privacy.isGivenAwayBy(text)) {
      warnings.add(file + " names a folder of this machine; look at it before you post it");
    }
  }

  private void confirm(Result result, String script, PortableCommand portable)
      throws InterruptedException {
    if (outcome.ending() == Ending.INTERRUPTED) {
      return;
    }
    Map<String, String> environment = new HashMap<>(portable.localSettings());
    ReproScript.variablesFor(portable.programs().keySet())
        .forEach(
            (program, variable) -> environment.put(variable, portable.programs().get(program)));
    List<String> words = List.of("bash", folder.resolve(script).toAbsolutePath().toString());
    if (!reduction.confirms(result, words, environment)) {
      confirmed = false;
      warnings.add(
          script
              + " did not show the failure; does the command need a file that the bundle lacks?");
    }
  }

  private Report report(String input, List<Report.Reduced> results)
      throws IOException, InterruptedException {
    List<Report.Build> builds = new ArrayList<>();
    for (ToolInfo tool : outcome.tools()) {
      builds.add(Provenance.of(tool, privacy));
    }
    return new Report(
        Report.VERSION,
        input,
        outcome.ending(),
        confirmed,
        outcome.calls(),
        seconds(outcome.time()),
        seconds(outcome.timeout()),
        outcome.failureRate(),
        results,
        builds,
        outcome.passes().stream()
            .map(
                pass ->
                    new Report.PassCost(
                        pass.pass(),
                        pass.calls(),
                        pass.accepted(),
                        pass.tokensRemoved(),
                        seconds(pass.time())))
            .toList(),
        writeOtherBugs(),
        List.copyOf(warnings));
  }

  private List<Report.SideBug> writeOtherBugs() throws IOException {
    List<Report.SideBug> bugs = new ArrayList<>();
    for (OtherBug bug : outcome.otherBugs()) {
      Signature signature = privacy.scrub(bug.signature());
      String name = FileNames.slug(signature.kind() + " " + signature.detail());
      String file = "other-bugs/" + (bugs.size() + 1) + "-" + name + bug.suffix();
      WholeFiles.write(folder.resolve(file), bug.text());
      Command command = new PortableCommand(bug.command(), request, privacy).command();
      bugs.add(new Report.SideBug(file, command.toString(), signature));
    }
    return bugs;
  }

  private static List<Path> localFolders(Request request, Outcome outcome) {
    return Stream.concat(
            Stream.of(request.directory(), request.home()),
            outcome.tools().stream().map(tool -> FileNames.folderOf(tool.path())))
        .map(Path::normalize)
        .toList();
  }

  private static double seconds(Duration time) {
    return time.toMillis() / 1000.0;
  }
}
