package reduce.oracles.process;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** How to run one of our classes in a JVM of its own, where native code may crash. */
public final class Jvm {
  private Jvm() {}

  /** The command that runs a class with this JVM's program and class path. */
  public static List<String> command(List<String> flags, Class<?> main, String argument) {
    String classPath =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
            .map(entry -> new File(entry).getAbsolutePath())
            .collect(joining(File.pathSeparator));
    List<String> words = new ArrayList<>();
    words.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    words.addAll(List.of("-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xss64m", "-Xlog:disable"));
    words.add("--enable-native-access=ALL-UNNAMED");
    Optional.ofNullable(System.getProperty("reduce.archive"))
        .ifPresent(archive -> words.add("-XX:SharedArchiveFile=" + archive));
    words.addAll(flags);
    words.addAll(List.of("-cp", classPath, main.getName(), argument));
    return words;
  }

  /** A copy of an environment without the user's flags for Java, which may clash with ours. */
  public static Map<String, String> environment(Map<String, String> inherited) {
    Map<String, String> environment = new HashMap<>(inherited);
    environment.keySet().removeIf(name -> name.matches(".*JAVA_(?:TOOL_)?OPTIONS"));
    return environment;
  }
}
