package reduce.oracles.host;

import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.oracles.process.Call;
import reduce.oracles.process.Limits;
import reduce.oracles.process.Programs;
import reduce.oracles.process.Run;
import reduce.oracles.process.Runner;

/** The installed builds of programs, and their versions. */
public final class Builds {
  static final String SUFFIX = "(?:-\\d+(?:\\.\\d+)*)?";

  private static final Pattern VERSION_SUFFIX = Pattern.compile("-\\d+(?:\\.\\d+)*$");
  private static final Pattern MAJOR_IN_PATH =
      Pattern.compile(
          "/(?:llvm|clang|llc|opt)[a-z-]*-(\\d{1,2})(?:\\.\\d+)?(?:/bin/[^/\\n]+)?$",
          Pattern.MULTILINE);
  private static final Pattern LLVM_VERSION = Pattern.compile("(?:LLVM|clang) version (\\d+)");
  private static final Pattern VERSION_LINE =
      Pattern.compile(
          "(?i)\\b(?:version:? +(?:\\d+:)?|v)\\d+\\.\\d|^[\\w+ -]+ (?:\\(.*\\) )?\\d+\\.\\d");
  private static final Pattern NUMBER = Pattern.compile("(\\d{1,4})\\.(\\d{1,2})");
  private static final Limits TIME_LIMIT = Limits.NONE.withTime(Duration.ofSeconds(5));

  private final Programs programs;
  private final Runner runner;

  /** By a program's path and time stamp, so that each build is asked once. */
  private final Map<String, CompletableFuture<Optional<String>>> versions =
      new ConcurrentHashMap<>();

  private final Map<String, List<Path>> ordered = new ConcurrentHashMap<>();

  /** The builds among some programs, which a runner asks for their versions. */
  public Builds(Programs programs, Runner runner) {
    this.programs = programs;
    this.runner = runner;
  }

  public Programs programs() {
    return programs;
  }

  /** The builds of a tool on {@code PATH}, each under one of its names. */
  public List<Path> of(String tool) {
    Set<Path> seen = new HashSet<>();
    return programs.matching(Pattern.compile(Pattern.quote(tool) + SUFFIX)).stream()
        .filter(program -> seen.add(Programs.real(program)))
        .toList();
  }

  /** The builds of a tool by the versions that they print, from the highest down. */
  public List<Path> newestFirst(String tool) {
    return ordered.computeIfAbsent(
        tool,
        name -> {
          List<Path> all = of(name);
          all.forEach(this::askVersion);
          return all.stream().sorted(Comparator.comparingInt(this::rankOf).reversed()).toList();
        });
  }

  public boolean isOlder(Path build, Path than) {
    return rankOf(build) > 0 && rankOf(build) < rankOf(than);
  }

  /** A number that grows with the version that a build prints; 0 if it prints none. */
  public int rankOf(Path program) {
    Matcher number = NUMBER.matcher(versionOf(program).orElse(""));
    return number.find()
        ? 100 * Integer.parseInt(number.group(1)) + Integer.parseInt(number.group(2))
        : 0;
  }

  /** The major version of the LLVM in a program on {@code PATH}; 0 if that is not known. */
  public int llvmOf(String name) {
    return programs.find(name).map(program -> llvmOf(program).orElse(0)).orElse(0);
  }

  /** Asks a program for its version in the background, so that the answer is there when needed. */
  public void askVersion(Path program) {
    var unused = answerOf(program);
  }

  /** The line of a program's {@code --version} that has the number. */
  public Optional<String> versionOf(Path program) {
    return answerOf(program).join();
  }

  private CompletableFuture<Optional<String>> answerOf(Path program) {
    return versions.computeIfAbsent(
        program + " " + program.toFile().lastModified(),
        key ->
            CompletableFuture.supplyAsync(
                () -> ask(program), work -> new Thread(work, "version").start()));
  }

  /** The major version of the LLVM in a program: from its path, or else from the program itself. */
  public OptionalInt llvmOf(Path program) {
    Matcher named = MAJOR_IN_PATH.matcher(program + "\n" + Programs.real(program));
    Matcher found = named.find() ? named : LLVM_VERSION.matcher(versionOf(program).orElse(""));
    return found.find(0) ? OptionalInt.of(Integer.parseInt(found.group(1))) : OptionalInt.empty();
  }

  private Optional<String> ask(Path program) {
    try {
      Run run = runner.run(Call.asking(program, "--version", programs, TIME_LIMIT));
      return run.output()
          .lines()
          .filter(VERSION_LINE.asPredicate())
          .map(String::strip)
          .findFirst()
          .filter(line -> run.succeeded());
    } catch (UncheckedIOException cannotRun) {
      return Optional.empty(); // The first run of the tool reports that.
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return Optional.empty();
    }
  }

  /** Another program of the same build: beside this one, with or without its version. */
  public Optional<Path> siblingOf(Path program, String name) {
    return Stream.of(program, Programs.real(program))
        .flatMap(
            own -> Programs.findIn(List.of(own.resolveSibling("")), numberedAs(own, name)).stream())
        .findFirst();
  }

  /** A name with the version that another program's name has. */
  public static String numberedAs(Path program, String name) {
    Matcher version = VERSION_SUFFIX.matcher(program.toString());
    return name + (version.find() ? version.group() : "");
  }
}
