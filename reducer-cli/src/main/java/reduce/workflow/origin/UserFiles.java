package reduce.workflow.origin;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import reduce.oracles.ByteText;
import reduce.workflow.kinds.Input;
import reduce.workflow.kinds.TestSetup;

/** Turns the files and lines that a tool saw into those that the user has. */
record UserFiles(TestSetup setup) {
  String input() {
    String given = setup.input().location().file();
    return given.isEmpty() ? setup.input().name() : given;
  }

  /** A line of the input's text, as {@code file:line}. */
  String line(int line) {
    return input() + ":" + lineInFile(line);
  }

  /** A line of a file that a compiler named when it read the input in a scratch directory. */
  String line(String file, int line) {
    try {
      Path path = Path.of(file);
      return path.normalize().toString().equals(setup.inputName())
          ? line(line)
          : header(path) + ":" + line;
    } catch (InvalidPathException noSuchName) {
      return file + ":" + line;
    }
  }

  private Path header(Path named) {
    Path home = setup.input().home();
    Path directory = setup.host().directory();
    // The scratch directory has copies from both of these.
    boolean isBeside =
        Files.exists(home.resolve(named))
            && (named.startsWith(".") || !Files.exists(directory.resolve(named)));
    Path file = (isBeside ? home : directory).resolve(named);
    if (file.startsWith(home)) {
      return Path.of(input()).resolveSibling(home.relativize(file)).normalize();
    }
    return file.startsWith(directory) ? directory.relativize(file) : file.normalize();
  }

  /** Other output may stand between the lines of a module in a log, and a prefix before each. */
  private int lineInFile(int line) {
    Input input = setup.input();
    int first = input.location().firstLine();
    if (first == 0) {
      return line;
    }
    List<String> whole = input.remarks().lines().toList();
    int next = first - 1;
    for (String wanted : ByteText.readable(input.text()).lines().limit(line).toList()) {
      while (next < whole.size() && !whole.get(next).contains(wanted.strip())) {
        next++;
      }
      next++;
    }
    return next <= whole.size() ? next : first + line - 1;
  }
}
