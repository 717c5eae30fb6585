package reduce.workflow.files;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.engine.Signature;
import reduce.oracles.UserError;

/** The parts of a file's name. */
public final class FileNames {
  public static final String LAUNCH_SUFFIX = ".sim";

  private static final Pattern EXTENSION = Pattern.compile("(?<=[^/])\\.\\w+$");

  private FileNames() {}

  /**
   * The file that a path from the command line means. Java gets each byte of it that is not UTF-8
   * as U+FFFD, but a directory's listing has the real name.
   */
  public static Path resolve(Path directory, String given) {
    Path file = given.startsWith("/") ? Path.of("/") : directory;
    for (Path name : Path.of(given)) {
      file =
          name.toString().contains("\uFFFD") ? listedAs(name.toString(), file) : file.resolve(name);
    }
    return file;
  }

  private static Path listedAs(String name, Path parent) {
    try (Stream<Path> entries = Files.list(parent)) {
      List<Path> fitting = entries.filter(entry -> name(entry).equals(name)).toList();
      if (fitting.size() > 1) {
        throw UserError.badInput(
            name + " could be any of several files whose names are not UTF-8; rename it");
      }
      return fitting.isEmpty() ? parent.resolve(name) : fitting.get(0);
    } catch (IOException e) {
      return parent.resolve(name);
    }
  }

  public static String name(Path file) {
    return Objects.toString(file.getFileName(), "");
  }

  /** A name that no shell and no tool takes for anything but a file. */
  public static String plain(String name) {
    return name.replaceAll("^-|[^\\w.+-]", "_");
  }

  /** The last extension with its dot, or nothing. */
  public static String suffix(String path) {
    String name = new File(path).getName();
    return name.lastIndexOf('.') > 0 ? name.substring(name.lastIndexOf('.')) : "";
  }

  /** The name with a word before its last extension. */
  public static String marked(String name, String word) {
    String suffix = suffix(name);
    return name.substring(0, name.length() - suffix.length()) + "." + word + suffix;
  }

  /** The name without its directory and its last extension. */
  public static String stem(String path) {
    return EXTENSION.matcher(new File(path).getName()).replaceFirst("");
  }

  public static Path directoryOf(Path file) {
    return requireNonNull(file.toAbsolutePath().getParent());
  }

  /** A few lower-case words of a failure, fit for a file's name. */
  public static String slug(Signature signature) {
    String text = signature.kind() + " " + signature.detail();
    return Stream.of(text.toLowerCase(Locale.ROOT).split("[^a-z0-9]+"))
        .filter(word -> !word.isEmpty() && word.length() <= 24)
        .limit(6)
        .collect(joining("-"));
  }

  /** Where the launch of a kernel's file is, unless the user names another. */
  public static Path launchBeside(Path kernel) {
    return kernel.resolveSibling(stem(name(kernel)) + LAUNCH_SUFFIX);
  }
}
