package reduce.oracles.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.oracles.UserError;
import reduce.shell.Stage;

/** Works out which of the user's files a command may read, through the scripts that it runs. */
final class DependencyScanner {
  /** A directory within these bounds is copied whole. Of a larger one, only what is named. */
  private static final int FEW_ENTRIES = 64;

  private static final long FEW_BYTES = 4 << 20;
  private static final int DEEPEST = 24;
  private static final long LONGEST_SCRIPT = 1 << 18;
  private static final long LONGEST_SOURCE = 1 << 24;
  private static final Pattern SOURCE =
      Pattern.compile("(?i).*\\.(?:h|hh|hpp|inc|cl|clcpp|c|cc|cpp?|cxx|c\\+\\+|cu|hip|ll|spvasm)");

  private static final Pattern CLIMBING = Pattern.compile("(?:^|/)\\.\\.(?:/|$)");
  private static final Pattern VARIABLE = Pattern.compile("\\$\\{?(\\w+)}?");
  private static final Pattern SYSTEM = Pattern.compile("/(?:proc|sys|etc|bin|usr/bin)/.*");

  private final Path directory;
  private final Programs programs;
  private final ScriptReferences references = new ScriptReferences();
  private final Set<Path> roots = new LinkedHashSet<>();
  private final Set<Path> read = new HashSet<>();
  private final Set<Path> named = new TreeSet<>();
  private final Set<Path> tools = new LinkedHashSet<>();
  private final Map<Path, ScratchFiles.Method> taken = new TreeMap<>();

  DependencyScanner(Path directory, Programs programs) {
    this.directory = directory;
    this.programs = programs;
    roots.add(directory);
  }

  /** Takes in a stage. A script that will run from its copy is taken, with what lies beside it. */
  void add(Stage stage, boolean isTest) {
    references.addScript(stage.isShell() ? stage.words().get(2) : stage.render(""));
    references.addOutputsOf(stage);
    Path program = programs.locate(stage, directory);
    if (stage.program().contains("/")
        && (isTest || !isInstalled(program))
        && ScratchFiles.isScript(program)) {
      Path script = ScratchFiles.placeOf(stage.program(), directory);
      roots.add(requireNonNull(script.getParent()));
      take(script, 0);
    } else if (!stage.program().equals(Programs.OWN)) {
      follow(program);
    }
  }

  /** A wrapper that was installed with its tool may find that in ways that no word of it shows. */
  private boolean isInstalled(Path program) {
    return Files.isSymbolicLink(program)
        || program.startsWith("/usr")
        || programs.searchPath().contains(program.getParent());
  }

  void addSource(String text) {
    references.addSource(text);
  }

  /** Takes in a source that has its headers in another directory. */
  void addSource(String text, Path home) {
    roots.add(home);
    addSource(text);
  }

  /** Reads on until no file that is found names another. */
  ScratchFiles scratchFiles() {
    List<Path> from = List.of();
    for (int known = -1; known != references.paths().size() || from.size() != roots.size(); ) {
      List<String> paths = references.paths();
      from = List.copyOf(roots);
      paths.subList(Math.max(0, known), paths.size()).forEach(this::addToolNamed);
      known = paths.size();
      from.forEach(root -> takeNamedIn(root, 0));
      for (String path : paths.stream().filter(CLIMBING.asPredicate()).toList()) {
        from.forEach(root -> climb(root, path.substring(path.indexOf(".."))));
      }
    }
    for (String output : references.outputs()) {
      named.remove(directory.resolve(output).normalize());
      taken.remove(directory.resolve(output).normalize(), ScratchFiles.Method.COPY);
    }
    // A library would be linked, and so a write to it would reach the user's file.
    taken.keySet().removeIf(entry -> isWrittenLibrary(entry.toFile().getName()));
    int height =
        references.paths().stream()
            .mapToInt(path -> Collections.frequency(List.of(path.split("/", -1)), ".."))
            .max()
            .orElse(0);
    return new ScratchFiles(directory, taken, height, List.copyOf(named), List.copyOf(tools));
  }

  private boolean isWrittenLibrary(String name) {
    return name.matches(".*\\.so(?:\\.\\d+)*") && references.mayWrite(name);
  }

  /**
   * All that may be read, also where it lies and not from a copy: by an absolute path, or in a
   * directory that is searched.
   */
  Set<Path> everythingRead(Map<String, String> environment) {
    Set<Path> all = new HashSet<>();
    do {
      references.searchPaths().forEach(path -> existing(path, environment).ifPresent(roots::add));
      references.paths().stream()
          .filter(path -> !references.outputs().contains(path))
          .flatMap(path -> existing(path, environment).stream())
          .filter(file -> Files.isRegularFile(file) && !SYSTEM.matcher(file.toString()).matches())
          .forEach(file -> take(file, 0));
      // A header finds others beside itself.
      named.stream()
          .filter(DependencyScanner::isSource)
          .forEach(file -> roots.add(requireNonNull(file.getParent())));
    } while (all.addAll(Stream.concat(scratchFiles().named(), roots.stream()).toList()));
    return all;
  }

  private Optional<Path> existing(String word, Map<String, String> environment) {
    String path =
        VARIABLE
            .matcher(word.replaceFirst("^~/", "\\$HOME/").replaceFirst("^\\$PWD/", ""))
            .replaceAll(
                name -> Matcher.quoteReplacement(environment.getOrDefault(name.group(1), "?")));
    File file = path.startsWith("/") ? new File(path) : new File(directory.toFile(), path);
    return file.exists() ? Optional.of(file.toPath().normalize()) : Optional.empty();
  }

  private void addToolNamed(String path) {
    if (path.matches("\\w[\\w.+-]*")) {
      programs.find(path).ifPresent(this::addTool);
    } else {
      File file = new File(path.replaceFirst("^(?:~|\\$HOME)/", homeDirectory()));
      if (file.isAbsolute() && file.isFile() && file.canExecute()) {
        addTool(file.toPath());
      }
    }
  }

  private static String homeDirectory() {
    return Matcher.quoteReplacement(System.getProperty("user.home") + "/");
  }

  /** Takes the first entry on a path that starts by leaving a directory. */
  private void climb(Path parent, String path) {
    Path place = parent;
    for (String name : path.split("/", -1)) {
      place = place.resolve(name).normalize();
      if (!directory.startsWith(place) && !parent.startsWith(place)) {
        take(place, 0);
        return;
      }
    }
    if (place.getNameCount() > 0) {
      takeNamedIn(place, 0);
    }
  }

  private void addTool(Path program) {
    tools.add(program);
    follow(program);
  }

  /** Reads a wrapper, unless it came with the system. */
  private void follow(Path program) {
    if (!program.startsWith("/usr/bin")
        && !program.startsWith("/bin")
        && ScratchFiles.isScript(program)) {
      scan(program);
    }
  }

  private void takeNamedIn(Path parent, int depth) {
    Stream.ofNullable(parent.toFile().list())
        .flatMap(Stream::of)
        .filter(references::mayMean)
        .forEach(name -> take(parent.resolve(name), depth + 1));
  }

  private void take(Path entry, int depth) {
    if (Files.isRegularFile(entry) && Files.isReadable(entry)) {
      taken.put(entry, ScratchFiles.Method.COPY);
      named.add(entry);
      scan(entry);
    } else if (Files.isDirectory(entry) && depth < DEEPEST) {
      Optional<List<Path>> whole = directory.startsWith(entry) ? Optional.empty() : fewIn(entry);
      if (whole.isEmpty()
          && !directory.startsWith(entry)
          && references.onlySearches(entry.toFile().getName())) {
        taken.put(entry, ScratchFiles.Method.LINK);
        return;
      }
      taken.put(entry, ScratchFiles.Method.DIRECTORY);
      for (Path inside : whole.orElse(List.of())) {
        taken.put(
            inside,
            Files.isDirectory(inside) ? ScratchFiles.Method.DIRECTORY : ScratchFiles.Method.COPY);
        if (isSource(inside) && Files.isRegularFile(inside) && includesFromAbove(textOf(inside))) {
          scan(inside);
        }
      }
      // A link may lead back up, and round for ever.
      boolean isLoop = Files.isSymbolicLink(entry) && leadsUp(entry);
      takeNamedIn(entry, isLoop ? Math.max(depth, DEEPEST - 2) : depth);
    }
  }

  private static boolean leadsUp(Path link) {
    return Programs.real(requireNonNull(link.getParent())).startsWith(Programs.real(link));
  }

  /** All that a small directory holds. Hidden files stay out: opening a journal would unlock it. */
  private static Optional<List<Path>> fewIn(Path parent) {
    try (Stream<Path> all = Files.walk(parent, FileVisitOption.FOLLOW_LINKS)) {
      List<Path> entries = all.limit(FEW_ENTRIES + 1).toList();
      long bytes = entries.stream().mapToLong(entry -> entry.toFile().length()).sum();
      return entries.size() > FEW_ENTRIES || bytes > FEW_BYTES
          ? Optional.empty()
          : Optional.of(
              entries.stream()
                  .filter(entry -> !entry.toFile().isHidden() || Files.isDirectory(entry))
                  .filter(entry -> Files.isDirectory(entry) || Files.isRegularFile(entry))
                  .filter(Files::isReadable)
                  .toList());
    } catch (IOException | UncheckedIOException loopOrClosed) {
      return Optional.empty();
    }
  }

  private static boolean isSource(Path file) {
    return SOURCE.matcher(file.toString()).matches();
  }

  /** What a header includes with {@code ../} starts from its own directory. */
  private static boolean includesFromAbove(String source) {
    return source.contains("\"../");
  }

  private void scan(Path file) {
    boolean isSource = isSource(file);
    if (!read.add(file) || file.toFile().length() > (isSource ? LONGEST_SOURCE : LONGEST_SCRIPT)) {
      return;
    }
    String text = textOf(file);
    if (isSource) {
      references.addSource(text);
      if (includesFromAbove(text)) {
        roots.add(requireNonNull(file.getParent()));
      }
    } else if (text.indexOf('\0') < 0) {
      references.addScript(text);
    }
  }

  private static String textOf(Path file) {
    try {
      return new String(Files.readAllBytes(file), UTF_8);
    } catch (IOException e) {
      throw UserError.badInput("cannot read " + file + ": " + e.getMessage());
    }
  }
}
