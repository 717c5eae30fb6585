package reduce.workflow.intake;

import java.nio.file.Path;
import java.util.Optional;

/**
 * One module or source file, found in what the user gave.
 *
 * @param name what the user calls it: a path, an archive's entry, or {@code report.md:12}
 * @param file its clean form, as a tool reads it
 * @param home the folder that holds the files it includes
 * @param asSaved the source before its line ends and odd characters were cleaned, if they were.
 *     They may be what the tool trips over
 */
public record Entry(String name, Path file, Path home, Optional<Path> asSaved) {
  /** Whether a word of a command, or the value of {@code --entry}, means this input. */
  public boolean answersTo(String word) {
    String wanted = word.startsWith("./") ? word.substring(2) : word;
    return name.equals(word)
        || name.equals(wanted)
        || name.endsWith("/" + wanted)
        || name.endsWith(":" + wanted);
  }
}
