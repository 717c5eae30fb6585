package reduce.workflow.files;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The parts of a file's name. */
public final class FileNames {
  private static final Pattern EXTENSIONS =
      Pattern.compile("(?<=.)(?:\\.(?:tar|ll|bc|cl|ii|spvasm))?\\.\\w+$");

  private FileNames() {}

  /** The name without its folder. */
  public static String name(Path file) {
    return Objects.toString(file.getFileName(), "");
  }

  /** The last extension with its dot, or nothing. */
  public static String suffix(Path file) {
    String name = name(file);
    return name.lastIndexOf('.') > 0 ? name.substring(name.lastIndexOf('.')) : "";
  }

  /** The name without its extensions: {@code a} for a.bc, a.tar.gz and a.ll.txt. */
  public static String stem(Path file) {
    return EXTENSIONS.matcher(name(file)).replaceFirst("");
  }

  /** The absolute path of the folder that holds a file. */
  public static Path folderOf(Path file) {
    return requireNonNull(file.toAbsolutePath().getParent());
  }

  /** A few lower-case words of a text, fit for a file's name. */
  public static String slug(String text) {
    return Stream.of(text.toLowerCase(Locale.ROOT).split("[^a-z0-9]+"))
        .filter(word -> !word.isEmpty() && word.length() <= 24)
        .limit(6)
        .collect(joining("-"));
  }
}
