package reduce.shell;

import java.nio.file.Path;
import java.util.Collections;
import java.util.List;

/** Tells which of the user's files a word would name, in a shell in the user's directory. */
record PathResolver(Path directory, Variables variables) {
  static int climbsIn(String path) {
    return Collections.frequency(List.of(path.split("/", -1)), "..");
  }

  /** The scratch tree allows only for the {@code ..} that can be seen in a word. */
  boolean isRooted(ShellWord word) {
    return Variables.isRooted(expanded(word)) || climbsIn(expanded(word)) > climbsIn(word.text());
  }

  String expanded(ShellWord word) {
    return variables.expand(word.text());
  }

  Path fileOf(ShellWord word) {
    return directory.resolve(expanded(word)).normalize();
  }
}
