package reduce.oracles.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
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
    Path directory, Map<Path, Way> entries, int height, List<Path> files, List<Path> programs) {
  static final ScratchFiles NONE =
      new ScratchFiles(Path.of("/"), Map.of(), 0, List.of(), List.of());

  private static final Pattern LIBRARY = Pattern.compile(".*\\.so(?:\\.\\d+)*");

  /** How an entry is lent. A link is for a large directory that is only searched. */
  public enum Way {
    COPY,
    DIRECTORY,
    LINK
  }

  /** Where the entry for a script is. */
  static Path placeOf(String script, Path directory) {
    return directory.resolve(script).normalize();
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

  /** What a working directory has in the place of a program, if that is lent. */
  public Optional<Path> scriptIn(Path working, String program) {
    Path script = placeOf(program, directory);
    return program.contains("/") && entries.containsKey(script)
        ? Optional.of(placeIn(working, script))
        : Optional.empty();
  }

  /** Puts the entries in and around a working directory. What is there already stays. */
  void deliverTo(Path working) throws IOException {
    for (Map.Entry<Path, Way> entry : entries.entrySet()) {
      Path place = placeIn(working, entry.getKey());
      if (Files.exists(place, NOFOLLOW_LINKS) || !Files.exists(entry.getKey())) {
        continue;
      }
      Files.createDirectories(place.getParent());
      switch (entry.getValue()) {
        case DIRECTORY -> Files.createDirectory(place);
        case LINK -> Files.createSymbolicLink(place, entry.getKey());
        case COPY -> copy(entry.getKey(), place);
      }
    }
  }

  private Path placeIn(Path working, Path entry) {
    return working.resolve(directory.relativize(entry)).normalize();
  }

  /** A compiled program finds its libraries and headers from where it is, so it is not moved. */
  private static void copy(Path file, Path place) throws IOException {
    if (LIBRARY.matcher(file.toString()).matches()) {
      Files.createSymbolicLink(place, file);
    } else if (!Files.isExecutable(file)) {
      Files.copy(file, place);
    } else if (startsWith(file, "\177ELF")) {
      String launcher = "#!/bin/sh\nexec " + Command.quote(file.toString()) + " \"$@\"\n";
      Child.writeProgram(place, launcher.getBytes(UTF_8));
    } else {
      Child.writeProgram(place, Files.readAllBytes(file));
    }
  }

  static boolean startsWith(Path file, String magic) {
    try (InputStream start = Files.newInputStream(file)) {
      return new String(start.readNBytes(magic.length()), ISO_8859_1).equals(magic);
    } catch (IOException unreadable) {
      return false;
    }
  }
}
