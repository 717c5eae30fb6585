package reduce.workflow.privacy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.engine.Signature;
import reduce.oracles.host.Host;
import reduce.words.Vocabulary;

/**
 * Takes this machine's directories and name, and its user's name, out of text that will be
 * published.
 */
public final class Privacy {
  private static final Pattern SYSTEM_PATH =
      Pattern.compile("/(?:usr|lib|lib64|bin|sbin|etc|dev|proc)/(?!shm/)");
  private static final Pattern DIRECTORIES =
      Pattern.compile("(?:(?<![\\w.:/~*-])|(?<=-[IL])|(?<=:)(?!//))~?/(?:[^\\s/:'\"`()<>,;]+/)+");

  private final List<String> directories;
  private final String home;
  private final Pattern userAtHost;
  private final Map<String, String> names = new LinkedHashMap<>();

  /** Hides every absolute path, and the given directories even if their names have spaces. */
  Privacy(List<Path> known, String home, String user, String machine) {
    this.directories =
        Stream.concat(known.stream(), Stream.of(Path.of(home)))
            .filter(directory -> directory.getNameCount() > 1 && !isOnEveryMachine(directory + "/"))
            .map(directory -> directory + "/")
            .sorted(Comparator.comparing(String::length).reversed())
            .toList();
    this.home = home;
    this.userAtHost = Pattern.compile("\\b" + Pattern.quote(user) + "@[\\w.-]+");
    names.put(machine, "host");
    names.put(user, "user");
    // A user called root or llvm gives nothing away, and tools use those words too.
    names.keySet().removeIf(Vocabulary::isStandard);
  }

  /** Hides a host's user and working directory, and some more directories. */
  public static Privacy of(Host host, List<Path> more) {
    return ofUser(
        Stream.concat(Stream.of(host.directory()), more.stream()).map(Path::normalize).toList());
  }

  public static Privacy ofUser(List<Path> known) {
    return new Privacy(
        known, System.getProperty("user.home"), System.getProperty("user.name"), machineName());
  }

  /** Asking the network for it could take seconds. */
  private static String machineName() {
    try {
      return Files.readString(Path.of("/proc/sys/kernel/hostname")).strip();
    } catch (IOException notLinux) {
      return "";
    }
  }

  /** Whether a path is in a directory that the system's packages fill. */
  public static boolean isOnEveryMachine(String path) {
    return SYSTEM_PATH.matcher(path).lookingAt();
  }

  /** The text with each local path cut down to its last name. */
  public String scrub(String text) {
    String rest = text;
    for (String directory : directories) {
      String itself =
          Pattern.quote(directory.substring(0, directory.length() - 1)) + "(?![\\w./-])";
      rest =
          rest.replace(directory, "/local/")
              .replaceAll(itself, directory.equals(home + "/") ? "~" : ".");
    }
    rest =
        DIRECTORIES
            .matcher(
                home.length() > 1 ? rest.replaceAll(Pattern.quote(home) + "(?![\\w/])", "~") : rest)
            .replaceAll(path -> isOnEveryMachine(path.group()) ? "$0" : "");
    rest = userAtHost.matcher(rest).replaceAll("user@host");
    for (Map.Entry<String, String> name : names.entrySet()) {
      rest =
          rest.replaceAll(
              "(?<![\\w%@-])" + Pattern.quote(name.getKey()) + "(?![\\w-])", name.getValue());
    }
    return rest;
  }

  public Signature scrub(Signature signature) {
    return new Signature(
        scrub(signature.tool()),
        signature.kind(),
        scrub(signature.detail()),
        scrub(signature.location()),
        signature.frames().stream().map(this::scrub).toList());
  }

  /** Whether a text names the user's home or a known directory. */
  public boolean isGivenAwayBy(String text) {
    return directories.stream().anyMatch(text::contains)
        || (home.length() > 1 && text.contains(home + "/"));
  }
}
