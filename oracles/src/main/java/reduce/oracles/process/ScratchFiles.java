package reduce.oracles.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import reduce.shell.Command;

/**
 * The user's files that a call gets. They are copies, so that the call may do with them what it
 * likes.
 *
 * @param directory the user's directory that the call's working directory stands for
 * @param height how far the call may climb out of that, with {@code ..}
 * @param files those that the command or its scripts name, and do not only lie near
 * @param programs those that its arguments and its scripts name
 */
public record ScratchFiles(
    Path directory, Map<Path, Method> entries, int height, List<Path> files, List<Path> programs) {
  static final ScratchFiles NONE =
      new ScratchFiles(Path.of("/"), Map.of(), 0, List.of(), List.of());

  private static final Pattern LIBRARY = Pattern.compile(".*\\.so(?:\\.\\d+)*");

  /** How an entry gets there. A link is for a large directory that is only searched. */
  public enum Method {
    COPY,
    DIRECTORY,
    LINK
  }

  /** Where the entry for a script is. */
  static Path placeOf(String script, Path directory) {
    return directory.resolve(script).normalize();
  }

  public Stream<Path> named() {
    return Stream.concat(programs.stream(), files.stream());
  }

  /** How many directories the working directory must have above it, within the call's own. */
  int depth() {
    return entries.keySet().stream()
        .mapToInt(entry -> directory.getNameCount() - sharedNames(entry))
        .reduce(height, Math::max);
  }

  private int sharedNames(Path entry) {
    Path shared = directory;
    while (!entry.startsWith(shared)) {
      shared = requireNonNull(shared.getParent());
    }
    return shared.getNameCount();
  }

  /** What a working directory has in the place of a program, if it has a copy of that. */
  public Optional<Path> scriptIn(Path working, String program) {
    Path script = placeOf(program, directory);
    return program.contains("/") && entries.containsKey(script)
        ? Optional.of(placeIn(working, script))
        : Optional.empty();
  }

  /**
   * Puts the entries in and around a working directory. What is there already stays, and a test
   * case's files take the place of the user's.
   */
  void copyTo(Path working, TestCase testCase) throws IOException {
    Map<Path, byte[]> held = new HashMap<>();
    for (TestFile file : testCase.others()) {
      Path entry = placeOf(file.name(), directory);
      Path place = working.resolve(file.name()).normalize();
      held.put(entry, file.bytes());
      // Before any link is made, so that nothing is written through one.
      if (entries.get(entry) != Method.COPY && place.startsWith(working) && !Files.exists(place)) {
        Files.createDirectories(place.getParent());
        Files.write(place, file.bytes(), StandardOpenOption.CREATE_NEW);
      }
    }
    Set<Path> withheld =
        testCase.withheld().stream()
            .map(name -> placeOf(name, directory))
            .filter(not(held::containsKey))
            .collect(toSet());
    for (Map.Entry<Path, Method> entry : entries.entrySet()) {
      Path place = placeIn(working, entry.getKey());
      if (Files.exists(place, NOFOLLOW_LINKS)
          || !Files.exists(entry.getKey())
          || withheld.contains(entry.getKey())) {
        continue;
      }
      Files.createDirectories(place.getParent());
      switch (entry.getValue()) {
        case DIRECTORY -> Files.createDirectory(place);
        case LINK -> Files.createSymbolicLink(place, entry.getKey());
        case COPY -> copy(entry.getKey(), place, held.get(entry.getKey()));
      }
    }
  }

  private Path placeIn(Path working, Path entry) {
    return working.resolve(directory.relativize(entry)).normalize();
  }

  /** A compiled program finds its libraries and headers from where it is, so it is not moved. */
  private static void copy(Path file, Path place, byte @Nullable [] held) throws IOException {
    if (LIBRARY.matcher(file.toString()).matches()) {
      Files.createSymbolicLink(place, file);
    } else if (!Files.isExecutable(file) && held != null) {
      Files.write(place, held);
    } else if (!Files.isExecutable(file)) {
      Files.copy(file, place);
    } else if (startsWith(file, "\177ELF")) {
      String launcher = "#!/bin/sh\nexec " + Command.quote(file.toString()) + " \"$@\"\n";
      Child.writeProgram(place, launcher.getBytes(UTF_8));
    } else {
      Child.writeProgram(place, held == null ? Files.readAllBytes(file) : held);
    }
  }

  public static boolean isScript(Path file) {
    return startsWith(file, "#!");
  }

  private static boolean startsWith(Path file, String magic) {
    try (InputStream start = Files.newInputStream(file)) {
      return new String(start.readNBytes(magic.length()), ISO_8859_1).equals(magic);
    } catch (IOException unreadable) {
      return false;
    }
  }
}
