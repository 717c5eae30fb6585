package reduce.shell;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.shell.Target.Kind;

/** Keeps what a command writes within its working directory, which is a scratch directory. */
public final class Confinement {
  /** Any tool or script may write such a file with no flag that says so. */
  private static final Pattern COMPILED =
      Pattern.compile("(?s)(?!/(?:usr|lib|lib64|proc)/).*\\.(?:spv|spvasm|spt|bc|ll|ptx|[aos])");

  private final Command command;
  private final Path directory;
  private final List<Invocation> invocations;
  private final PathResolver resolver;
  private final DirectoryChanges changes;
  private final Set<String> taken = new HashSet<>();
  private final Set<Path> outputs = new HashSet<>();
  private final Map<Path, String> moved = new HashMap<>();
  private final TextEdits edits = new TextEdits();
  private final List<String> obstacles = new ArrayList<>();

  /**
   * Plans the moves.
   *
   * @param directory the user's directory, which the scratch directory stands for
   * @param input the name that the input has there, which no other file may get
   */
  public Confinement(
      Command command, Path directory, Map<String, String> environment, String input) {
    this.command = command;
    this.directory = directory.normalize();
    this.invocations = ShellLexer.invocationsIn(command.toString());
    this.resolver = new PathResolver(this.directory, new Variables(invocations, environment));
    this.changes = new DirectoryChanges(command.toString(), resolver, edits);
    taken.addAll(List.of(input, Command.INPUT));
    invocations.forEach(changes::follow);
    for (Invocation invocation : invocations) {
      for (Target target : Target.allOf(invocation)) {
        taken.add(resolver.expanded(target.path()));
        if (target.kind() != Kind.CHANGED) {
          outputs.add(resolver.fileOf(target.path()));
        }
      }
      invocation.paths().filter(word -> Files.exists(resolver.fileOf(word))).forEach(this::reserve);
    }
    invocations.forEach(each -> Target.allOf(each).forEach(target -> move(target, each)));
    paths()
        .filter(word -> resolver.isRooted(word) && isCompiled(word) && canBeRelative(word))
        .forEach(this::makeRelative);
    invocations.forEach(this::renameIn);
  }

  /** The command with a new path for each file that has to move, wherever it is named. */
  public Command command() {
    Command result = edits.applyTo(command);
    // Code in another language, as after python -c, may name an output too.
    for (Map.Entry<Path, String> move : moved.entrySet()) {
      result = result.replacing(move.getKey().toString(), plain(move.getValue()));
    }
    return result;
  }

  /** Why that command could still change a file outside: each cause, with its remedy. */
  public List<String> obstacles() {
    Stream<String> hidden =
        invocations.stream().flatMap(each -> HiddenOutputs.of(each, resolver).stream());
    return Stream.of(changes.obstacles().stream(), obstacles.stream(), hidden)
        .flatMap(causes -> causes)
        .toList();
  }

  private void reserve(ShellWord word) {
    taken.add(resolver.expanded(word).replaceFirst("^\\./", ""));
  }

  private void move(Target target, Invocation invocation) {
    ShellWord word = target.path();
    Path file = resolver.fileOf(word);
    if (target.kind() == Kind.CHANGED || !mustMove(target, invocation)) {
      return;
    }
    boolean isDirectory = word.text().endsWith("/") || Files.isDirectory(file);
    if (!isDirectory || invocation.name().equals("mkdir")) {
      moveFile(word);
    } else if (isOutside(word) && (invocation.isHelper() || isReadFrom(file))) {
      obstacles.add(
          "the command writes into the directory %s; name a file instead, or a directory below the current one by its relative path"
              .formatted(word.text()));
    } else if (isOutside(word)) {
      edits.replace(word.letters(), word.letters().size(), ".");
    }
  }

  /** An output gets a bare name, unless the command relies on what lies beside it. */
  private void moveFile(ShellWord output) {
    List<ShellWord> family =
        paths().filter(word -> isNamedAfter(word, resolver.fileOf(output))).toList();
    if (!isOutside(output) && (changes.hasChanged() || !family.isEmpty())) {
      return;
    }
    boolean keepsLayout = !family.isEmpty() && canBeRelative(output);
    for (ShellWord word : Stream.concat(Stream.of(output), family.stream()).toList()) {
      if (keepsLayout) {
        makeRelative(word);
      } else {
        moved.computeIfAbsent(resolver.fileOf(word), this::freeName);
      }
    }
  }

  /**
   * Whether a word is a pattern in an output's directory, or a name that a tool derives from it.
   */
  private boolean isNamedAfter(ShellWord word, Path output) {
    Path file = resolver.fileOf(word);
    UnaryOperator<String> stem = path -> path.replaceFirst("\\.\\w+$", "");
    return Objects.equals(file.getParent(), output.getParent())
        && !directory.equals(file.getParent())
        && !outputs.contains(file)
        && (word.text().contains("*")
            || (isCompiled(word)
                && stem.apply(file.toString()).equals(stem.apply(output.toString()))));
  }

  private boolean isCompiled(ShellWord word) {
    return COMPILED.matcher(resolver.expanded(word)).matches()
        && !word.text().contains(Command.INPUT);
  }

  private boolean canBeRelative(ShellWord word) {
    Path parent = resolver.fileOf(word).resolveSibling("");
    String way = directory.relativize(parent.toAbsolutePath()).toString();
    return !changes.hasChanged() && Files.isDirectory(parent) && way.equals(plain(way));
  }

  /** A relative path names a copy, in a copy of its directory. */
  private void makeRelative(ShellWord word) {
    moved.putIfAbsent(
        resolver.fileOf(word), directory.relativize(resolver.fileOf(word)).toString());
  }

  private Stream<ShellWord> paths() {
    return invocations.stream().flatMap(Invocation::paths);
  }

  private boolean mustMove(Target target, Invocation invocation) {
    String text = target.path().text();
    // Stored journals are keyed by commands in which these have bare names.
    boolean isPlainOutput =
        target.kind() == Kind.OUTPUT
            && text.matches("[^$`]*/[^$`]*")
            && (!invocation.isNested() || command.stages().stream().anyMatch(Stage::isShell));
    boolean isGlued = target.path().raw().get(0).value() == '-' && PathResolver.climbsIn(text) > 0;
    return isOutside(target.path()) || isPlainOutput || isGlued;
  }

  /** Whether the command expects a file in a directory that does not have it yet. */
  private boolean isReadFrom(Path parent) {
    return paths()
        .filter(resolver::isRooted)
        .map(resolver::fileOf)
        .anyMatch(file -> file.startsWith(parent) && !file.equals(parent) && !Files.exists(file));
  }

  private String freeName(Path file) {
    String name = String.valueOf(file.getFileName());
    name = name.contains("$") || name.startsWith("~") ? plain(name) : name;
    // "out.spv" and "./out.spv" are one file, but "a/out.spv" and "b/out.spv" are two.
    while (name.startsWith("-") || !(taken.add(name) || directory.resolve(name).equals(file))) {
      name = "_" + name;
    }
    return name;
  }

  private void renameIn(Invocation invocation) {
    invocation.paths().forEach(word -> rename(word, invocation));
    for (Target target : Target.allOf(invocation)) {
      ShellWord word = target.path();
      rename(word, invocation);
      if (target.kind() == Kind.CHANGED
          && isOutside(word)
          && !moved.containsKey(resolver.fileOf(word))) {
        obstacles.add(
            "the command has %s change %s, which is outside its scratch directory; give a relative path, which names a copy"
                .formatted(invocation.name(), word.text()));
      }
    }
  }

  private void rename(ShellWord word, Invocation invocation) {
    String name = moved.get(resolver.fileOf(word));
    if (name == null) {
      return;
    }
    boolean isProgram = invocation.words().indexOf(word) == invocation.program();
    String start = isProgram && word.text().contains("/") ? "./" : "";
    int slash = word.text().lastIndexOf('/') + 1;
    String last = resolver.variables().expand(word.text().substring(slash));
    // The last name keeps its own quotes and variables where it can.
    if (!last.isEmpty() && name.matches("(?s)(?:.*/|_*)" + Pattern.quote(last))) {
      edits.replace(
          word.letters(), slash, start + name.substring(0, name.length() - last.length()));
    } else {
      edits.replace(word.letters(), word.letters().size(), start + plain(name));
    }
  }

  private static String plain(String name) {
    return name.replace("$", "").replaceAll("[^\\w@./+-]", "_");
  }

  private boolean isOutside(ShellWord word) {
    return !Target.isDevice(resolver.expanded(word))
        && (resolver.isRooted(word)
            || (changes.hasClimbed() && PathResolver.climbsIn(word.text()) > 0));
  }
}
