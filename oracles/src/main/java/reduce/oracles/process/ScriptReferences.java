package reduce.oracles.process;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.shell.Mention;
import reduce.shell.Stage;

/**
 * What the words of a command and of its scripts may refer to. A script builds its paths of
 * variables, so each part of a path counts as a name, wherever it stands.
 */
final class ScriptReferences {
  private static final Pattern SEARCH_PATH =
      Pattern.compile("(?:(?<![\\w-])-(?:I|L|isystem|iquote)\\s*|\\b\\w*PATH=)[\"']?([^\\s\"';]+)");
  private static final Pattern QUOTED = Pattern.compile("\"([^\"\\n]+)\"|'([^'\\n]+)'");
  private static final Pattern GLOB = Pattern.compile("(?=.*[*?])(?=.*\\w)[\\w.*?-]{1,64}");
  private static final Pattern INCLUDE = Pattern.compile("(?m)^[ \\t]*#[ \\t]*include\\b(.*)");

  /** A module that Python imports, or the program behind a wrapper. */
  private static final Pattern IMPLIED_SUFFIX = Pattern.compile("\\.(?:py|real)$");

  private final Set<String> paths = new LinkedHashSet<>();
  private final Set<String> searchPaths = new LinkedHashSet<>();
  private final Set<String> names = new HashSet<>();
  private final Set<String> searched = new HashSet<>();
  private final Map<String, Pattern> globs = new HashMap<>();
  private final Set<String> written = new HashSet<>();
  private final Set<String> outputs = new HashSet<>();

  /** Takes in a shell script, or any text of words. */
  void addScript(String text) {
    // A script in another language has its commands in strings.
    Stream.concat(Stream.of(text), quotedIn(text))
        .filter(script -> script.contains(" "))
        .forEach(script -> addOutputsOf(Stage.of(List.of("sh", "-c", script))));
    SEARCH_PATH
        .matcher(text)
        .results()
        .flatMap(list -> Stream.of(list.group(1).split(":")))
        .forEach(this::addSearchPath);
    String rest = SEARCH_PATH.matcher(text).replaceAll(" ");
    Stream.concat(Mention.wordsOf(rest), quotedIn(rest).map(Mention::of))
        .forEach(word -> addPath(word.path()));
  }

  private static Stream<String> quotedIn(String text) {
    return QUOTED
        .matcher(text)
        .results()
        .map(each -> requireNonNullElse(each.group(1), each.group(2)));
  }

  /** The directories of an output count as named, so that none of them is a mere link. */
  void addOutputsOf(Stage stage) {
    outputs.addAll(stage.outputs());
    for (String path : stage.written()) {
      written.add(new File(path).getName());
      addPath(path);
    }
  }

  /** Takes in the headers that a source includes. */
  void addSource(String text) {
    INCLUDE.matcher(text).results().forEach(line -> addScript(line.group(1).replace('>', ' ')));
  }

  void addPath(String path) {
    paths.add(path);
    if (isAbsolute(path)) {
      return;
    }
    for (String name : path.split("/", -1)) {
      names.add(name);
      if (GLOB.matcher(name).matches()) {
        globs.put(
            name, Pattern.compile(name.replace(".", "\\.").replace('?', '.').replace("*", ".*")));
      }
    }
  }

  private void addSearchPath(String path) {
    File directory = new File(path);
    searchPaths.add(path);
    if (!isAbsolute(path)) {
      searched.add(directory.getName());
      paths.add(path);
      addPath(requireNonNullElse(directory.getParent(), ""));
    }
  }

  /** What follows {@code $(dirname "$0")} starts with a slash too. */
  private static boolean isAbsolute(String path) {
    return path.startsWith("/") && new File(path).exists();
  }

  /** Every word, as it was written. */
  List<String> paths() {
    return List.copyOf(paths);
  }

  /** The directories after {@code -I} and the like, as they were written. */
  List<String> searchPaths() {
    return List.copyOf(searchPaths);
  }

  /** The files that are written, as the texts name them. */
  Set<String> outputs() {
    return outputs;
  }

  boolean mayWrite(String name) {
    return written.contains(name);
  }

  boolean mayMean(String name) {
    return names.contains(name)
        || searched.contains(name)
        || names.contains(IMPLIED_SUFFIX.matcher(name).replaceFirst(""))
        || globs.values().stream().anyMatch(glob -> glob.matcher(name).matches());
  }

  /** Whether a directory of this name is only ever looked through, as after {@code -I}. */
  boolean onlySearches(String name) {
    return searched.contains(name) && !names.contains(name);
  }
}
