package reduce.workflow.bundle;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import reduce.oracles.host.Host;
import reduce.oracles.process.Programs;
import reduce.shell.Stage;
import reduce.words.Vocabulary;
import reduce.workflow.files.FileNames;
import reduce.workflow.privacy.Privacy;

/** The paths of programs and the local variables that a bundle's commands leave out. */
final class LocalNames {
  private final Host host;
  private final Map<String, Path> builds = new LinkedHashMap<>();
  private final Map<String, String> programs = new LinkedHashMap<>();
  private final Map<String, String> settings = new LinkedHashMap<>();

  private final List<Path> onPath = new ArrayList<>();
  private Optional<Path> launcher = Optional.empty();

  LocalNames(Host host) {
    this.host = host;
  }

  /** The bare name for a stage's program. A second build of one name gets a number. */
  String nameOf(Stage stage) {
    Path build = host.programOf(stage).normalize();
    String name = FileNames.name(build);
    for (int number = 2; !builds.getOrDefault(name, build).equals(build); number++) {
      name = FileNames.name(build) + "-" + number;
    }
    if (stage.program().equals(Programs.OWN)) {
      launcher = Optional.of(build);
      return Programs.OWN;
    }
    builds.put(name, build);
    programs.put(
        name,
        stage.program().contains("/") || !name.equals(stage.program()) ? build.toString() : name);
    return name;
  }

  /** Notes a variable that is needed here, and whose value is not published. */
  void set(String name, String value) {
    settings.put(name, value);
  }

  void putOnPath(Path program) {
    onPath.add(program);
    String rest = settings.getOrDefault("PATH", host.environment().getOrDefault("PATH", ""));
    set("PATH", FileNames.directoryOf(program) + ":" + rest);
  }

  /** The programs by their bare names, and after them some that no stage names. */
  Map<String, Path> buildsWith(List<Path> hidden) {
    Map<String, Path> all = new LinkedHashMap<>(builds);
    hidden.forEach(program -> all.putIfAbsent(FileNames.name(program), program));
    return all;
  }

  /** The bare names of the programs that the user may have named. */
  Stream<String> ownPrograms() {
    return Stream.concat(builds.values().stream(), onPath.stream())
        .filter(program -> !Privacy.isOnEveryMachine(program.toString()))
        .map(FileNames::name)
        .filter(name -> !Vocabulary.isStandard(FileNames.stem(name).replace('-', '_')));
  }

  /** Each bare name, and the word by which this machine knows it. */
  Map<String, String> programs() {
    return programs;
  }

  Map<String, String> settings() {
    return settings;
  }

  /**
   * The variables under which a bundle's scripts run this machine's builds.
   *
   * @param standIn gives the copy of a program that is to run in its place, if there is one
   */
  Map<String, String> environment(Function<String, Optional<Path>> standIn) {
    Map<String, String> environment = new HashMap<>(settings);
    for (Map.Entry<String, String> named : ReproScript.variablesFor(programs.keySet()).entrySet()) {
      String program = requireNonNull(programs.get(named.getKey()));
      environment.put(named.getValue(), standIn.apply(program).map(Path::toString).orElse(program));
    }
    launcher.ifPresent(own -> environment.put(ReproScript.OWN_VARIABLE, own.toString()));
    onPath.stream()
        .flatMap(program -> standIn.apply(program.toString()).stream())
        .forEach(
            copy ->
                environment.put(
                    "PATH", FileNames.directoryOf(copy) + ":" + environment.get("PATH")));
    return environment;
  }
}
