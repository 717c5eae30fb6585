package reduce.workflow.triage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;
import reduce.harness.FakeTool;
import reduce.harness.Hosts;
import reduce.oracles.host.Host;
import reduce.oracles.judge.FailureSpec;
import reduce.oracles.process.Child;
import reduce.oracles.tools.PlugIns;
import reduce.shell.Command;
import reduce.workflow.Workflow;
import reduce.workflow.files.FileNames;
import reduce.workflow.request.Fingerprints;
import reduce.workflow.request.SearchSettings;
import reduce.workflow.stored.Index;

/** A directory with inputs in {@code in}, and a tool that each test builds as it likes. */
final class TriageScenario implements TriageListener, AutoCloseable {
  final Path directory;
  final List<String> reduced = new CopyOnWriteArrayList<>();
  final List<String> warnings = new CopyOnWriteArrayList<>();
  FailureSpec spec = FailureSpec.NONE.withCommands(Command.parse("./tool @@"), null);
  int jobs = 1;

  private Host host;
  private volatile List<Assertion> assertions = List.of();

  /** An assertion in the tool, which fails on each input that has a word. */
  record Assertion(String word, String condition, int line) {
    String message() {
      return "tool: LowerPass.cpp:%d: void f(): Assertion `%s' failed.".formatted(line, condition);
    }

    String shellLine() {
      return "grep -qw %s \"$1\" && { echo %s; exit 134; }"
          .formatted(word, Command.quote(message()));
    }
  }

  /** A scenario whose tool is a {@link FakeTool}. */
  TriageScenario(Path directory) throws IOException {
    this.directory = directory;
    Files.createDirectories(directory.resolve("in"));
    this.host = Hosts.fake(directory, new FakeTool((flags, text, limit) -> outputOn(text)));
  }

  private String outputOn(String text) {
    List<String> words = List.of(text.split("\\W+"));
    return assertions.stream()
        .filter(assertion -> words.contains(assertion.word()))
        .map(Assertion::message)
        .findFirst()
        .orElse(FakeTool.PASSES);
  }

  /** From here on the scripts really run, and a gdb in {@code bin} is found first. */
  void useProcesses() {
    host.close();
    host =
        Host.local(
            directory, Map.of("PATH", directory + "/bin:" + System.getenv("PATH")), PlugIns::all);
  }

  static Assertion asserts(String word, String condition, int line) {
    return new Assertion(word, condition, line);
  }

  /** Builds the tool, which succeeds unless one of the assertions fails. */
  void build(Assertion... built) throws IOException {
    assertions = List.of(built);
    buildFromShell(assertions.stream().map(Assertion::shellLine).toArray(String[]::new));
  }

  /** Builds a tool that runs these lines and then succeeds. Only a real process heeds them. */
  void buildFromShell(String... lines) throws IOException {
    script("tool", String.join("\n", lines) + "\nexit 0");
  }

  void script(String name, String body) throws IOException {
    Files.createDirectories(FileNames.directoryOf(directory.resolve(name)));
    Child.writeProgram(directory.resolve(name), ("#!/bin/sh\n" + body + "\n").getBytes(UTF_8));
  }

  void input(String name, String word) throws IOException {
    Files.writeString(directory.resolve("in").resolve(name), "first\n" + word + "\n" + name + "\n");
  }

  void delete(String path) throws IOException {
    PathUtils.delete(directory.resolve(path));
  }

  Index triage(String out, @Nullable String known) throws IOException, InterruptedException {
    Triage triage = survey(out, known, TriageRequest.Part.ALL);
    triage.reduceAll();
    return triage.gather();
  }

  Triage survey(String out, @Nullable String known, TriageRequest.Part part)
      throws IOException, InterruptedException {
    reduced.clear();
    return Triage.survey(
        Workflow.on(host.pooled(jobs)),
        new TriageRequest(
                Map.of(),
                directory.resolve(out),
                spec,
                new SearchSettings(jobs, null, true, false),
                known == null ? null : directory.resolve(known),
                part)
            .ofFilesIn(List.of(directory.resolve("in"))),
        this);
  }

  /** Each file under a directory, with its time and its hash. */
  List<String> snapshotOf(String name) throws IOException {
    List<String> files = new ArrayList<>();
    try (Stream<Path> all = Files.walk(directory.resolve(name))) {
      for (Path file : all.sorted().toList()) {
        files.add(
            file
                + " "
                + Files.getLastModifiedTime(file)
                + (Files.isDirectory(file) ? "" : Fingerprints.sha256(file)));
      }
    }
    return files;
  }

  /** Each bug's standing and result, such as {@code known alpha}. */
  static List<String> standings(Index index) {
    return Stream.of(
            index.bugs().stream().map(bug -> (bug.known() ? "known " : "new ") + bug.result()),
            index.unseen().stream().map(bug -> "unseen " + bug.result()),
            index.gone().stream().map(bug -> "gone " + bug.result()))
        .flatMap(some -> some)
        .map(String::strip)
        .toList();
  }

  @Override
  public Lane reducing(String input, int total) {
    reduced.add(FileNames.name(Path.of(input)));
    return new Lane() {};
  }

  @Override
  public void warning(String message) {
    warnings.add(message);
  }

  @Override
  public void close() {
    host.close();
  }
}
