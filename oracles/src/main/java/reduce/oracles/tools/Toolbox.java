package reduce.oracles.tools;

import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import reduce.command.Command;
import reduce.oracles.process.Limits;
import reduce.oracles.process.Programs;
import reduce.oracles.process.Run;
import reduce.oracles.process.Runner;
import reduce.oracles.process.Scratch;
import reduce.oracles.process.Workspace;
import reduce.oracles.spi.Tool;

/** The tools' plug-ins, and the builds of them that are installed. */
public final class Toolbox {
  private static final List<Tool> PLUG_INS =
      ServiceLoader.load(Tool.class).stream().map(ServiceLoader.Provider::get).toList();
  private static final String BUILD_SUFFIX = "(?:-\\d+(?:\\.\\d+)*)?";
  private static final Pattern MAJOR_IN_NAME = Pattern.compile("-(\\d{1,2})(?:\\.\\d+)?$");
  private static final Pattern MAJOR_IN_PATH =
      Pattern.compile(
          "/(?:llvm|clang|llc|opt)[a-z-]*-(\\d{1,2})(?:\\.\\d+)?(?:/bin/[^/\\n]+)?$",
          Pattern.MULTILINE);
  private static final Pattern LLVM_VERSION = Pattern.compile("(?:LLVM|clang) version (\\d+)");
  private static final Pattern VERSION_LINE = Pattern.compile("(?i)\\b(?:version |v)\\d+\\.\\d");
  private static final Limits PATIENCE = Limits.NONE.withTime(Duration.ofSeconds(5));

  /** By a program's path and time stamp, so that each build is asked once. */
  private static final Map<String, CompletableFuture<Optional<String>>> VERSIONS =
      new ConcurrentHashMap<>();

  private Toolbox() {}

  /** Every plug-in. */
  public static List<Tool> plugIns() {
    return PLUG_INS;
  }

  /** The plug-in for a program; for one that has none, a tool of which only the name is known. */
  public static Tool toolOf(String program) {
    String file = new File(program).getName();
    for (Tool tool : PLUG_INS) {
      if (file.startsWith(tool.name()) && file.matches(Pattern.quote(tool.name()) + BUILD_SUFFIX)) {
        return tool;
      }
    }
    String name = MAJOR_IN_NAME.matcher(file).replaceFirst("");
    return () -> name;
  }

  /** The builds of a tool on {@code PATH}, each under one of its names. */
  public static List<Path> buildsOf(Tool tool) {
    Set<Path> seen = new HashSet<>();
    return Programs.matching(Pattern.compile(Pattern.quote(tool.name()) + BUILD_SUFFIX)).stream()
        .filter(program -> seen.add(Programs.real(program)))
        .toList();
  }

  /** Every build of every tool that has a plug-in. */
  public static List<ToolInfo> installed() {
    return PLUG_INS.stream()
        .flatMap(tool -> buildsOf(tool).stream())
        .map(path -> describe(path.toFile().getName(), path))
        .toList();
  }

  /** Describes a program, which is asked for its version. */
  public static ToolInfo describe(String program, Path path) {
    Tool tool = toolOf(program);
    return new ToolInfo(tool.name(), program, path, askVersion(path).join(), tool.tracker());
  }

  /** Asks a program for its version in the background, so that the answer is there when needed. */
  public static void askVersionEarly(Path program) {
    var unused = askVersion(program);
  }

  private static CompletableFuture<Optional<String>> askVersion(Path program) {
    return VERSIONS.computeIfAbsent(
        program + " " + program.toFile().lastModified(),
        key ->
            CompletableFuture.supplyAsync(
                () -> versionOf(program), work -> new Thread(work, "version").start()));
  }

  /** The major version of the LLVM in a program: from its path, or else from the program itself. */
  public static OptionalInt llvmOf(Path program) {
    Matcher named = MAJOR_IN_PATH.matcher(program + "\n" + Programs.real(program));
    Matcher found =
        named.find() ? named : LLVM_VERSION.matcher(askVersion(program).join().orElse(""));
    return found.find(0) ? OptionalInt.of(Integer.parseInt(found.group(1))) : OptionalInt.empty();
  }

  private static Optional<String> versionOf(Path program) {
    try (Scratch scratch = new Scratch()) {
      Command ask = Command.of(List.of(program.toString(), "--version"));
      Run run = new Runner(scratch, Workspace.plain("nothing")).run(ask, new byte[0], PATIENCE);
      return run.output()
          .lines()
          .filter(VERSION_LINE.asPredicate())
          .map(String::strip)
          .findFirst()
          .filter(line -> run.succeeded());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return Optional.empty();
    }
  }
}
