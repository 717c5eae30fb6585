package reduce.workflow.intake;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import reduce.oracles.UserError;
import reduce.workflow.files.FileErrors;
import reduce.workflow.files.FileNames;
import reduce.workflow.kinds.Input;
import reduce.workflow.kinds.InputKind;
import reduce.workflow.kinds.InputLocation;

/**
 * One module or source file, found in what the user gave.
 *
 * @param name what the user calls it: a path, an archive's entry, or {@code report.md:12}
 * @param file its clean form, as a tool reads it
 * @param home the directory that holds the files it includes
 * @param asSaved the file before its line ends and odd bytes were cleaned, if they were. They may
 *     be what the tool trips over
 * @param found the text that it is, or is a part of; empty for a binary
 */
public record InputEntry(
    String name, Path file, InputKind kind, Path home, Optional<Path> asSaved, String found) {
  public Input read() {
    try {
      return new Input(
          FileNames.name(file), Files.readAllBytes(file), kind, home, found, location(), asSaved);
    } catch (IOException e) {
      throw UserError.badInput("cannot read " + name + ": " + FileErrors.causeOf(e));
    }
  }

  private InputLocation location() {
    int colon = name.lastIndexOf(':');
    return name.matches("(?s).*:\\d{1,9}") && !found.isEmpty()
        ? new InputLocation(name.substring(0, colon), Integer.parseInt(name.substring(colon + 1)))
        : new InputLocation(name, 0);
  }

  public boolean isExcerpt() {
    return name.matches("(?s).*:\\d+");
  }

  /** Whether it is one of the states that a compiler has logged as it went. */
  public boolean isDump() {
    return isExcerpt() && kind.isLogOfDumps(found);
  }

  /** Whether a word of a command, or the value of {@code --entry}, means this input. */
  public boolean answersTo(String word) {
    String wanted = word.startsWith("./") ? word.substring(2) : word;
    return name.equals(word)
        || name.equals(wanted)
        || name.endsWith("/" + wanted)
        || name.endsWith(":" + wanted);
  }
}
