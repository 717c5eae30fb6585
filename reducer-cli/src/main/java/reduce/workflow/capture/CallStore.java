package reduce.workflow.capture;

import static java.util.Objects.requireNonNullElse;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.groupingBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import reduce.engine.Cache;
import reduce.oracles.UserError;
import reduce.oracles.judge.BugIdentity;
import reduce.oracles.judge.FailureSpec;
import reduce.shell.Command;
import reduce.shell.Stage;
import reduce.workflow.Workflow;
import reduce.workflow.files.FileNames;
import reduce.workflow.reproducer.CheckResult;
import reduce.workflow.request.Fingerprints;
import reduce.workflow.request.Request;
import reduce.workflow.request.SearchSettings;
import reduce.workflow.stored.CallFile;
import reduce.workflow.stored.SurveyFile;
import reduce.workflow.triage.TriageInput;

/**
 * The calls that a triage's directory holds, each in a directory of its own.
 *
 * @param spec the user's options, which every call is run with
 */
record CallStore(Workflow workflow, Path triage, FailureSpec spec) {
  private static final String CALLS = "calls";

  /** A tool that is run with other libraries is another build, whatever it prints. */
  private static final String OF_THE_LOADER = "LD_";

  /** Saves a call with none of its variables but the loader's, and gives its directory. */
  Path save(Replay replay, Command command) throws IOException {
    TracedCall call = replay.call();
    List<Path> outputs = call.outputs().stream().filter(Files::isRegularFile).toList();
    return save(
        nameOf(replay.input(), command, replay.copies()),
        new CallFile(
            CallFile.VERSION,
            replay.name(),
            call.directory.toString(),
            replay.input().toString(),
            withOnly(command, setting -> setting.startsWith(OF_THE_LOADER)).toString(),
            outputs.stream().map(Path::toString).toList(),
            Fingerprints.ofFiles(outputs)),
        replay.copies(),
        call.read.keySet());
  }

  /** Saves a build or a launch as a call that has no outputs, and gives its directory. */
  Path save(DriverCall call) throws IOException {
    return save(
        nameOf(call.input(), call.command(), call.copies()),
        new CallFile(
            CallFile.VERSION,
            call.name(),
            FileNames.directoryOf(call.input()).toString(),
            call.input().toString(),
            call.command().toString(),
            List.of(),
            ""),
        call.copies(),
        call.copies().keySet());
  }

  private Path save(String name, CallFile call, Map<Path, Path> copies, Collection<Path> opened)
      throws IOException {
    Path directory = triage.resolve(CALLS).resolve(name);
    FileUtils.deleteDirectory(directory.toFile());
    Files.createDirectories(CallFile.copyOf(call.directory(), directory));
    for (Map.Entry<Path, Path> file : copies.entrySet()) {
      Path place = CallFile.copyOf(file.getKey().normalize().toString(), directory);
      Files.createDirectories(FileNames.directoryOf(place));
      Files.write(place, Files.readAllBytes(file.getValue()));
    }
    for (Path asOpened : opened) {
      // A path may lead through a directory and out of it again.
      for (Path way = asOpened.getParent(); way != null; way = way.getParent()) {
        Files.createDirectories(CallFile.copyOf(way.normalize().toString(), directory));
      }
    }
    call.writeIn(directory);
    return directory;
  }

  /** The same call has the same name in each run, though a program's temporary files move. */
  private static String nameOf(Path input, Command command, Map<Path, Path> copies)
      throws IOException {
    List<String> parts = new ArrayList<>();
    parts.add(Files.exists(input) ? input.toString() : "");
    parts.add(command.stages().get(0).program());
    command.stages().get(0).arguments().stream()
        .map(word -> word.contains(CallFile.COPIES) ? "" : word)
        .forEach(parts::add);
    for (Path copy : copies.values()) {
      parts.add(Fingerprints.sha256(copy));
    }
    String stem = FileNames.stem(input.toString()).replaceAll("\\W", "_");
    return stem.substring(0, Math.min(stem.length(), 40))
        + "-"
        + Cache.digest(String.join("\n", parts)).substring(0, 8);
  }

  /** Gives a saved call the variables that its outcome depends on. No other is ever stored. */
  void addVariables(Path directory, Command whole) throws IOException, InterruptedException {
    CallFile saved = CallFile.in(directory);
    if (whole.toString().equals(saved.command())) {
      return;
    }
    CheckResult wanted = run(directory, saved.with(whole));
    if (isAlike(wanted, run(directory, saved))) {
      return;
    }
    Command needed = whole;
    for (String setting : whole.stages().get(0).environment()) {
      Command fewer = withOnly(needed, not(setting::equals));
      if (!setting.startsWith(OF_THE_LOADER)
          && isAlike(wanted, run(directory, saved.with(fewer)))) {
        needed = fewer;
      }
    }
    saved.with(needed).writeIn(directory);
  }

  private static Command withOnly(Command command, Predicate<String> isKept) {
    return command.mapStages(
        stage -> stage.withEnvironment(stage.environment().stream().filter(isKept).toList()));
  }

  private CheckResult run(Path directory, CallFile call) throws InterruptedException {
    TriageInput input = inputOf(call.name(), directory, call);
    try {
      return workflow
          .in(input.directory())
          .check(new Request(input.path(), null, input.firstRunSpec(), SearchSettings.ONE_RUN));
    } catch (UserError error) {
      return CheckResult.refused(error);
    }
  }

  private static boolean isAlike(CheckResult one, CheckResult other) {
    return one.status() == other.status()
        && (one.signature().isEmpty()
            || BugIdentity.SAME_BUILD.isSame(
                one.signature().get(), other.signature().orElseThrow()));
  }

  /**
   * Deletes the calls of earlier runs. One stays while its output does, even an empty one, since a
   * build takes that for up to date and does not make the call again.
   */
  void keepOnly(Collection<Path> latest) throws IOException {
    for (Map.Entry<Path, CallFile> call : calls().entrySet()) {
      if (!latest.contains(call.getKey()) && !hasItsOutput(call.getValue())) {
        FileUtils.deleteDirectory(call.getKey().toFile());
      }
    }
  }

  boolean hasCallWithItsOutput() throws IOException {
    return calls().values().stream().anyMatch(CallStore::hasItsOutput);
  }

  private static boolean hasItsOutput(CallFile call) {
    List<Path> outputs = call.outputs().stream().map(Path::of).toList();
    return !outputs.isEmpty() && Fingerprints.ofFiles(outputs).equals(call.outputStamp());
  }

  /** Whether a capture has been made here, even one with no failure. */
  boolean exists() {
    return Files.isDirectory(triage.resolve(CALLS));
  }

  void create() throws IOException {
    if (!Files.exists(triage.resolve(SurveyFile.NAME))) {
      new SurveyFile(SurveyFile.VERSION, "", "", List.of()).writeIn(triage);
    }
    Files.createDirectories(triage.resolve(CALLS));
  }

  /** The calls by their names. Those of one file are told apart by their directories. */
  Map<String, TriageInput> inputs() throws IOException {
    Map<Path, CallFile> calls = calls();
    Map<String, Long> counts =
        calls.values().stream().collect(groupingBy(CallFile::name, Collectors.counting()));
    Map<String, TriageInput> inputs = new TreeMap<>();
    calls.forEach(
        (directory, call) -> {
          boolean isUnique = counts.getOrDefault(call.name(), 0L) == 1;
          String name = call.name() + (isUnique ? "" : " (" + triage.relativize(directory) + ")");
          inputs.put(name, inputOf(name, directory, call));
        });
    return inputs;
  }

  private TriageInput inputOf(String name, Path directory, CallFile call) {
    Command command = call.commandIn(directory);
    Path working = CallFile.copyOf(call.directory(), directory);
    Stream<Path> programs =
        command.stages().stream()
            .map(Stage::program)
            .map(word -> workflow.host().builds().programs().find(word).orElse(Path.of(word)));
    String path = working.relativize(CallFile.copyOf(call.input(), directory)).toString();
    return new TriageInput(
        name,
        path.contains("/") && !path.startsWith("-") ? path : "./" + path,
        working,
        spec.withCommands(command, null),
        String.join(
            " ",
            FileNames.name(directory),
            command.stages().get(0).environment().toString(),
            Fingerprints.ofFiles(programs.toList())));
  }

  /** The calls by their directories. */
  private Map<Path, CallFile> calls() throws IOException {
    Map<Path, CallFile> calls = new HashMap<>();
    for (String name : requireNonNullElse(triage.resolve(CALLS).toFile().list(), new String[0])) {
      Path directory = triage.resolve(CALLS).resolve(name);
      if (CallFile.isIn(directory)) {
        calls.put(directory, CallFile.in(directory));
      }
    }
    return calls;
  }
}
