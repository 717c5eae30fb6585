package reduce.workflow.capture;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.oracles.host.Host;
import reduce.oracles.tools.OutputValidation;
import reduce.shell.Command;
import reduce.shell.Mention;
import reduce.shell.Stage;
import reduce.workflow.files.FileNames;
import reduce.workflow.kinds.InputKinds;
import reduce.workflow.privacy.Privacy;
import reduce.workflow.stored.CallFile;

/**
 * A traced call as a test case: its input is {@code @@}, it reads the copies of its other files,
 * and it writes nowhere but in its working directory.
 */
final class Replay {
  private static final String STANDARD_INPUT = "stdin";
  private static final String MODULE = "out.spv";
  private static final Pattern SEARCH_FLAG =
      Pattern.compile("-I|-i\\w+|--include-directory=?|-internal-.*");

  private final TracedCall call;
  private final Host host;
  private final Map<Path, Path> copies = new LinkedHashMap<>();
  private final Map<Path, String> outputs = new HashMap<>();
  private final Path input;

  private Replay(TracedCall call, Host host, Path input) {
    this.call = call;
    this.host = host;
    this.input = input;
    call.read.forEach((file, copy) -> copies.put(file.normalize(), copy));
    call.unread.forEach(copies::putIfAbsent);
    call.piped.ifPresent(copy -> copies.put(pipeOf(call), copy));
  }

  /** Empty if the call read no input, as when it was given a wrong flag. */
  static Optional<Replay> of(TracedCall call, Host host, InputKinds kinds) {
    List<String> words = call.stage.arguments();
    // Of several, the tool was at work on the one that it opened last.
    List<String> opened =
        call.read.keySet().stream()
            .map(Path::normalize)
            .filter(call.operands::contains)
            .map(Path::toString)
            .toList();
    Optional<Path> named = kinds.likeliestInput(opened, host.toolOf(call.stage)).map(Path::of);
    boolean isPiped =
        call.piped.isPresent() && (named.isEmpty() || call.pipe.isPresent() || words.contains("-"));
    return (isPiped ? Optional.of(pipeOf(call)) : named)
        .map(input -> new Replay(call, host, input));
  }

  private static Path pipeOf(TracedCall call) {
    return call.pipe.orElse(call.directory.resolve(STANDARD_INPUT));
  }

  TracedCall call() {
    return call;
  }

  Path input() {
    return input;
  }

  /** The copy of each file that the call read, by the path that the file had. */
  Map<Path, Path> copies() {
    return copies;
  }

  /** What the user calls the input. */
  String name() {
    if (call.piped.isPresent() && call.pipe.isEmpty() && input.equals(pipeOf(call))) {
      return "standard input of " + new File(call.stage.program()).getName();
    }
    Path home = host.directory().normalize();
    return (input.startsWith(home) ? home.relativize(input) : input).toString();
  }

  /** The command, with the validator behind it if the call wrote SPIR-V. */
  Command command() {
    String program = host.builds().programs().shortestName(Path.of(call.stage.program()));
    List<String> words = new ArrayList<>(List.of(program));
    String previous = "";
    for (String word : call.stage.arguments()) {
      words.add(relocated(Mention.of(word), previous));
      previous = word;
    }
    Stage stage =
        Stage.of(words)
            .withEnvironment(call.stage.environment().stream().map(this::relocated).toList());
    if (call.piped.isPresent() && call.pipe.isEmpty()) {
      stage = stage.redirecting("<", input.equals(pipeOf(call)) ? Command.INPUT : STANDARD_INPUT);
    }
    return call.hasSucceeded ? validated(stage) : new Command(List.of(stage));
  }

  private Command validated(Stage stage) {
    Optional<Path> file = call.spirv.orElseThrow().file();
    Optional<String> named =
        file.map(path -> path.equals(input) ? Command.INPUT : outputs.get(path));
    Stage writer = stage;
    if (file.isEmpty()) {
      writer = stage.redirecting(">", MODULE);
    } else if (named.isEmpty()) {
      writer = stage.plus(List.of(host.toolOf(stage).outputFlag(stage.arguments()), MODULE));
    }
    return new Command(
        Stream.concat(
                Stream.of(writer),
                new OutputValidation(host).behind(stage, named.orElse(MODULE)).stream())
            .toList());
  }

  private String relocated(String setting) {
    String[] parts = setting.split("=", 2);
    boolean isCopied = parts[1].startsWith("/") && hasCopiesIn(Path.of(parts[1]));
    return isCopied && !new File(parts[1]).exists()
        ? parts[0] + "=" + CallFile.COPIES + parts[1]
        : setting;
  }

  private String relocated(Mention word, String previous) {
    String path = word.path();
    Path file = call.directory.resolve(path).normalize();
    boolean isSearched =
        SEARCH_FLAG.matcher(word.flag().isEmpty() ? previous : word.flag()).matches();
    if (path.isEmpty() || path.startsWith("-")) {
      return word.toString();
    } else if (file.equals(input)) {
      return word.flag() + Command.INPUT;
    } else if (isOutput(word, file) && !isSearched) {
      return word.flag() + outputs.computeIfAbsent(file, this::freeName);
    } else if (hasCopiesIn(file) && (isSearched || !Files.isDirectory(file))) {
      return path.startsWith("/") ? word.flag() + CallFile.COPIES + file : word.toString();
    }
    // What was not copied, such as a plug-in or a toolchain, is used where it is.
    boolean isPath = path.contains("/") || path.endsWith(".so");
    return isPath && Files.exists(file) && !word.flag().startsWith("-D")
        ? word.flag() + file
        : word.toString();
  }

  /** A call that crashed has not opened its outputs, so any path to nothing may be one. */
  private boolean isOutput(Mention word, Path file) {
    boolean mayBeOne =
        word.path().startsWith("/")
            && !word.flag().startsWith("-D")
            && !Files.exists(file)
            && !hasCopiesIn(file);
    return !Privacy.isOnEveryMachine(file.toString())
        && (mayBeOne || call.written.contains(file) || call.stage.written().contains(word.path()));
  }

  private boolean hasCopiesIn(Path path) {
    return copies.keySet().stream().anyMatch(file -> file.startsWith(path));
  }

  private String freeName(Path output) {
    String name = FileNames.plain(FileNames.name(output));
    while (outputs.containsValue(name)
        || name.equals(FileNames.name(input))
        || copies.containsKey(call.directory.resolve(name))) {
      name = "_" + name;
    }
    return name;
  }
}
