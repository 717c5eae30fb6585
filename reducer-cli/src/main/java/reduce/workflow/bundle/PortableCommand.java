package reduce.workflow.bundle;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import reduce.oracles.process.ScratchFiles;
import reduce.oracles.process.TestCase;
import reduce.oracles.process.TestFile;
import reduce.shell.Command;
import reduce.shell.Mention;
import reduce.shell.Stage;
import reduce.workflow.kinds.NamedFiles;
import reduce.workflow.kinds.TestSetup;
import reduce.workflow.privacy.Privacy;
import reduce.workflow.privacy.ResponseFiles;

/**
 * A command made fit for another machine: its programs are bare names, and the local files that it
 * reads come along.
 */
public final class PortableCommand {
  /** The bundle's directory for those files. The command runs as if in there. */
  public static final String FILES = "files";

  private static final Pattern LAUNCHER =
      Pattern.compile("(?:.*/)?(?:env|nice|nohup|prlimit|setarch|stdbuf|taskset|time|timeout)");

  private final Path directory;
  private final LocalNames names;
  private final Privacy privacy;
  private final boolean isScript;
  private final List<String> implicitOutputs;
  private final TestCase testCase;
  private final Map<String, TestFile> files = new LinkedHashMap<>();
  private final Command command;

  /** Rewrites the command of a test case. A test script is no tool, and so comes along too. */
  PortableCommand(TestSetup setup, TestCase testCase, LocalNames names, Privacy privacy) {
    Command local = ResponseFiles.spelledOut(testCase.command(), setup.host());
    this.directory = setup.host().directory();
    this.testCase = testCase;
    this.names = names;
    this.privacy = privacy;
    this.isScript =
        setup.spec().isScript() && setup.givenCommand().equals(Optional.of(testCase.command()));
    this.implicitOutputs = new NamedFiles(setup).implicitOutputs(local);
    this.command = local.mapStages(this::portable);
  }

  Command command() {
    return command;
  }

  /** The files to carry, by the paths that the command has for them. */
  Map<String, TestFile> files() {
    return files;
  }

  /** The names that stand for this machine's builds and settings. */
  LocalNames names() {
    return names;
  }

  /** Whether the input must keep its name, for a script or for an output named after it. */
  boolean needsInputsName() {
    return isScript || !implicitOutputs.isEmpty();
  }

  private Stage portable(Stage stage) {
    List<String> environment = new ArrayList<>();
    for (String setting : stage.environment()) {
      String[] nameAndValue = setting.split("=", 2);
      if (privacy.scrub(nameAndValue[1]).equals(nameAndValue[1])) {
        environment.add(setting);
      } else {
        names.set(nameAndValue[0], nameAndValue[1]);
      }
    }
    Stage moved =
        Mention.rewrite(stage, word -> portable(word, stage)).withEnvironment(environment);
    if (stage.isShell()) {
      return moved;
    }
    Optional<TestFile> script = testCase.file(stage.program()).filter(any -> isScript);
    return moved.withProgram(script.isPresent() ? "./" + carry(script.get()) : names.nameOf(stage));
  }

  private String portable(Mention word, Stage stage) {
    String path = word.path();
    Path file = directory.resolve(path);
    if (Privacy.isOnEveryMachine(path)) {
      return word.toString();
    }
    boolean isProgram =
        word.flag().isEmpty()
            && path.contains("/")
            && Files.isRegularFile(file)
            && Files.isExecutable(file);
    // Behind a shell or a launcher, a tool has no variable of its own, and is found on PATH.
    boolean isLaunched =
        LAUNCHER.matcher(stage.program()).matches() && !ScratchFiles.isScript(file);
    if (isProgram && (stage.isShell() || isLaunched)) {
      names.putOnPath(file);
      return word.name();
    }
    Optional<TestFile> carried = testCase.file(path);
    if (carried.isPresent()) {
      return word.flag() + (isProgram ? "./" : "") + carry(carried.get());
    }
    // A result includes nothing, so any directory will do.
    return Files.isDirectory(file) && path.contains("/")
        ? word.flag() + "."
        : privacy.scrub(word.toString());
  }

  private String carry(TestFile file) {
    String name = new File(file.name()).getName();
    while (!Arrays.equals(files.getOrDefault(name, file).bytes(), file.bytes())) {
      name = "_" + name;
    }
    files.put(name, file);
    return name;
  }
}
