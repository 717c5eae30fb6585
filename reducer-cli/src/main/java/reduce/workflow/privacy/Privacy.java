package reduce.workflow.privacy;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.engine.Signature;
import reduce.oracles.host.Host;

/** Takes this machine's directories and its user's name out of text that will be published. */
public final class Privacy {
  private static final Pattern SYSTEM_PATH =
      Pattern.compile("/(?:usr|lib|lib64|bin|sbin|etc|dev|proc)/(?!shm/)");
  private static final Pattern DIRECTORIES =
      Pattern.compile("(?:(?<![\\w.:/~*-])|(?<=-[IL])|(?<=:)(?!//))~?/(?:[^\\s/:'\"`()<>,;]+/)+");

  private final List<String> directories;
  private final String home;
  private final Pattern userAtHost;

  /** Hides every absolute path, and the given directories even if their names have spaces. */
  Privacy(List<Path> known, String home, String user) {
    this.directories =
        Stream.concat(known.stream(), Stream.of(Path.of(home)))
            .filter(directory -> directory.getNameCount() > 1 && !isOnEveryMachine(directory + "/"))
            .map(directory -> directory + "/")
            .sorted(Comparator.comparing(String::length).reversed())
            .toList();
    this.home = home;
    this.userAtHost = Pattern.compile("\\b" + Pattern.quote(user) + "@[\\w.-]+");
  }

  /** Hides a host's user and working directory, and some more directories. */
  public static Privacy of(Host host, List<Path> more) {
    return ofUser(
        Stream.concat(Stream.of(host.directory()), more.stream()).map(Path::normalize).toList());
  }

  public static Privacy ofUser(List<Path> known) {
    return new Privacy(known, System.getProperty("user.home"), System.getProperty("user.name"));
  }

  /** Whether a path is in a directory that the system's packages fill. */
  public static boolean isOnEveryMachine(String path) {
    return SYSTEM_PATH.matcher(path).lookingAt();
  }

  /** The text with each local path cut down to its last name. */
  public String scrub(String text) {
    String rest = text;
    for (String directory : directories) {
      rest = rest.replace(directory, "/local/");
    }
    rest =
        DIRECTORIES
            .matcher(
                home.length() > 1 ? rest.replaceAll(Pattern.quote(home) + "(?![\\w/])", "~") : rest)
            .replaceAll(path -> isOnEveryMachine(path.group()) ? "$0" : "");
    return userAtHost.matcher(rest).replaceAll("user@host");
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
