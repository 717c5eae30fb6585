package reduce.shell;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import reduce.shell.Target.Kind;

/** Keeps what a command writes within its working directory, which is a scratch directory. */
public final class Confinement {
  private final Command command;
  private final Path directory;
  private final List<Invocation> invocations;
  private final Variables variables;
  private final Set<String> taken = new HashSet<>();
  private final Map<Path, String> moved = new HashMap<>();
  private final TextEdits edits = new TextEdits();
  private final List<String> obstacles = new ArrayList<>();
  private boolean hasClimbed;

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
    this.variables = new Variables(invocations, environment);
    taken.addAll(List.of(input, Command.INPUT));
    followDirectories();
    for (Invocation invocation : invocations) {
      Target.allOf(invocation).forEach(target -> taken.add(expanded(target.path())));
      invocation.paths().filter(word -> Files.exists(fileOf(word))).forEach(this::reserve);
    }
    invocations.forEach(each -> Target.allOf(each).forEach(target -> move(target, each)));
    invocations.forEach(this::renameIn);
    invocations.stream().flatMap(each -> each.arguments().stream()).forEach(this::checkExpansion);
  }

  /** The command with a bare name for each output that has to move, wherever it is named. */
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
    return List.copyOf(obstacles);
  }

  private void reserve(ShellWord word) {
    taken.add(expanded(word).replaceFirst("^\\./", ""));
  }

  /** A tool may write where it runs without being told to, so it must run in the scratch tree. */
  private void followDirectories() {
    Path place = Path.of("");
    int height = 0;
    for (Invocation invocation : invocations) {
      List<ShellWord> entered =
          new ArrayList<>(Invocation.valuesOf("-C|--chdir", invocation.prefix()));
      entered.addAll(Invocation.valuesOf("-working-directory", invocation.arguments()));
      if (invocation.name().matches("cd|pushd")) {
        entered.addAll(invocation.operands());
        if (invocation.arguments().stream().allMatch(word -> word.text().matches("-.+"))) {
          refuseDirectory("~");
        }
      }
      for (ShellWord word : entered) {
        if (isRooted(word) && fileOf(word).equals(directory) && place.toString().isEmpty()) {
          edits.replace(word.letters(), word.letters().size(), ".");
          continue;
        }
        // The scratch tree is as high as the one path that climbs most.
        height = Math.max(height, climbsIn(expanded(word)));
        place = place.resolve(expanded(word)).normalize();
        hasClimbed |= place.startsWith("..");
        if (isRooted(word) || climbsIn(place.toString()) > height) {
          refuseDirectory(word.text());
        }
      }
    }
  }

  private void refuseDirectory(String name) {
    obstacles.add(
        "the command changes to %s, where it could overwrite your files; start reduce in that directory, and leave the change out"
            .formatted(name));
  }

  private void move(Target target, Invocation invocation) {
    ShellWord word = target.path();
    Path file = fileOf(word);
    if (target.kind() == Kind.CHANGED || !mustMove(target, invocation)) {
      return;
    }
    boolean isDirectory = word.text().endsWith("/") || Files.isDirectory(file);
    if (!isDirectory || invocation.name().equals("mkdir")) {
      moved.computeIfAbsent(file, this::freeName);
    } else if (isOutside(word) && (invocation.isHelper() || isReadFrom(file))) {
      obstacles.add(
          "the command writes into the directory %s; name a file instead, or a directory below the current one by its relative path"
              .formatted(word.text()));
    } else if (isOutside(word)) {
      edits.replace(word.letters(), word.letters().size(), ".");
    }
  }

  private boolean mustMove(Target target, Invocation invocation) {
    String text = target.path().text();
    // Stored journals are keyed by commands in which these have bare names.
    boolean isPlainOutput =
        target.kind() == Kind.OUTPUT
            && text.matches("[^$`]*/[^$`]*")
            && (!invocation.isNested() || command.stages().stream().anyMatch(Stage::isShell));
    boolean isGlued = target.path().raw().get(0).value() == '-' && climbsIn(text) > 0;
    return isOutside(target.path()) || isPlainOutput || isGlued;
  }

  /** Whether the command expects a file in a directory that does not have it yet. */
  private boolean isReadFrom(Path parent) {
    return invocations.stream()
        .flatMap(Invocation::paths)
        .filter(this::isRooted)
        .map(this::fileOf)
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
      if (target.kind() == Kind.CHANGED && isOutside(word) && !moved.containsKey(fileOf(word))) {
        obstacles.add(
            "the command has %s change %s, which is outside its scratch directory; give a relative path, which names a copy"
                .formatted(invocation.name(), word.text()));
      }
    }
  }

  private void rename(ShellWord word, Invocation invocation) {
    String name = moved.get(fileOf(word));
    if (name == null) {
      return;
    }
    boolean isProgram = invocation.words().indexOf(word) == invocation.program();
    String start = isProgram && word.text().contains("/") ? "./" : "";
    int slash = word.text().lastIndexOf('/') + 1;
    String last = variables.expand(word.text().substring(slash));
    // The last name keeps its own quotes and variables where it can.
    if (!last.isEmpty() && name.matches("(?s)_*" + Pattern.quote(last))) {
      edits.replace(word.letters(), slash, start + "_".repeat(name.length() - last.length()));
    } else {
      edits.replace(word.letters(), word.letters().size(), start + plain(name));
    }
  }

  /** A variable may hold whole flags, in which nothing can be moved. */
  private void checkExpansion(ShellWord word) {
    if (word.text().matches("\\$\\{?\\w+}?") && expanded(word).contains(" ")) {
      Stage.of(List.of("sh", "-c", "tool " + expanded(word))).written().stream()
          .filter(Variables::isRooted)
          .map(
              path ->
                  "%s has the command write %s; give that flag in the command itself"
                      .formatted(word.text(), path))
          .forEach(obstacles::add);
    }
  }

  private static String plain(String name) {
    return name.replace("$", "").replaceAll("[^\\w@.+-]", "_");
  }

  private boolean isOutside(ShellWord word) {
    return !Target.isDevice(expanded(word))
        && (isRooted(word) || (hasClimbed && climbsIn(word.text()) > 0));
  }

  /** The scratch tree allows only for the {@code ..} that can be seen in a word. */
  private boolean isRooted(ShellWord word) {
    return Variables.isRooted(expanded(word)) || climbsIn(expanded(word)) > climbsIn(word.text());
  }

  private static int climbsIn(String path) {
    return Collections.frequency(List.of(path.split("/", -1)), "..");
  }

  private String expanded(ShellWord word) {
    return variables.expand(word.text());
  }

  private Path fileOf(ShellWord word) {
    return directory.resolve(expanded(word)).normalize();
  }
}
