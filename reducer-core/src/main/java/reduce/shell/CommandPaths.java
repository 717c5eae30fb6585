package reduce.shell;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds the files that a command names. */
final class CommandPaths {
  private static final Set<String> OUTPUT_FLAGS =
      Set.of("-o", "--o", "--output", "-MF", "-producer-out-file", "--producer-out-file");
  private static final Pattern SHELL_OUTPUT =
      Pattern.compile("(?:\\s-o[\\s=]|\\s--output[\\s=]|>)\\s*[\"']?([\\w./+-]+)(?![^\\s\"';|&)])");

  private CommandPaths() {}

  /** Matches a path as a word, as a flag's value, or as a word of a shell command. */
  static Pattern mentionOf(String path) {
    return Pattern.compile("(?<![^\\s='\"<>])" + Pattern.quote(path) + "(?![^\\s'\";|&)])");
  }

  static List<String> writtenBy(Stage stage) {
    List<String> paths = new ArrayList<>();
    if (stage.isShell()) {
      SHELL_OUTPUT
          .matcher(stage.words().get(2))
          .results()
          .forEach(path -> paths.add(path.group(1)));
    }
    String previous = "";
    for (String word : stage.arguments()) {
      int equals = word.indexOf('=');
      if (OUTPUT_FLAGS.contains(previous)
          || (stage.program().equals("tee") && word.startsWith("/"))) {
        paths.add(word);
      } else if (equals > 0 && OUTPUT_FLAGS.contains(word.substring(0, equals))) {
        paths.add(word.substring(equals + 1));
      } else if (word.startsWith("-o/")) {
        paths.add(word.substring(2));
      }
      previous = word;
    }
    stage.redirections().stream()
        .filter(Stage.Redirection::writesFile)
        .forEach(redirection -> paths.add(redirection.target()));
    paths.removeIf(path -> path.isEmpty() || path.equals("-") || isDevice(path));
    return paths;
  }

  private static boolean isDevice(String path) {
    return path.startsWith("/dev/") && !path.startsWith("/dev/shm/");
  }

  static Command withBareOutputs(Command command) {
    List<String> paths = command.outputs();
    Set<String> taken = new HashSet<>(paths);
    Command moved = command;
    for (String path : paths) {
      String name = path.substring(path.lastIndexOf('/') + 1);
      if (name.equals(path) || name.isEmpty()) {
        continue;
      }
      // "out.spv" and "./out.spv" are one file, but "a/out.spv" and "b/out.spv" are two.
      while (name.startsWith("-") || !(path.equals("./" + name) || taken.add(name))) {
        name = "_" + name;
      }
      moved = moved.replacing(path, name).replacing("-o" + path, "-o" + name);
    }
    return moved;
  }
}
