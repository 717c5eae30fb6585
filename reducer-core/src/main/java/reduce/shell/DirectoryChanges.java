package reduce.shell;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Follows a command's changes of directory, since a tool may write wherever it runs. */
final class DirectoryChanges {
  private static final int NOWHERE = Integer.MAX_VALUE;

  private final String text;
  private final PathResolver resolver;
  private final TextEdits edits;
  private final List<String> obstacles = new ArrayList<>();
  private Path place = Path.of("");
  private int height;
  private boolean hasClimbed;
  private boolean hasChanged;

  /** Where in the text the last change ends, unless that may lead back. */
  private int leftAt = NOWHERE;

  DirectoryChanges(String text, PathResolver resolver, TextEdits edits) {
    this.text = text;
    this.resolver = resolver;
    this.edits = edits;
  }

  boolean hasChanged() {
    return hasChanged;
  }

  boolean hasClimbed() {
    return hasClimbed;
  }

  List<String> obstacles() {
    return obstacles;
  }

  /** Takes in the next program of the command. */
  void follow(Invocation invocation) {
    if (obstacles.isEmpty() && !place.toString().isEmpty() && missesInput(invocation)) {
      refuse(place.toString(), "@@ is not");
    }
    Invocation.valuesOf("-C|--chdir", invocation.prefix()).forEach(this::enter);
    Invocation.valuesOf("-working-directory", invocation.arguments()).forEach(this::enter);
    if (invocation.name().matches("cd|pushd|popd")) {
      leftAt = NOWHERE;
      for (ShellWord word : invocation.operands()) {
        enter(word);
        leftAt = resolver.expanded(word).equals(".") ? NOWHERE : word.end();
      }
    }
    if (invocation.name().matches("cd|pushd")
        && invocation.arguments().stream().allMatch(word -> word.text().matches("-.+"))) {
      refuseOutside("~");
    }
  }

  private void enter(ShellWord word) {
    boolean isRooted = resolver.isRooted(word);
    if (isRooted
        && resolver.fileOf(word).equals(resolver.directory())
        && place.toString().isEmpty()) {
      edits.replace(word.letters(), word.letters().size(), ".");
      return;
    }
    // The scratch tree is as high as the one path that climbs most.
    height = Math.max(height, PathResolver.climbsIn(resolver.expanded(word)));
    place = place.resolve(resolver.expanded(word)).normalize();
    hasClimbed |= place.startsWith("..");
    hasChanged = true;
    if (isRooted || PathResolver.climbsIn(place.toString()) > height) {
      refuseOutside(word.text());
    }
  }

  /** A change of directory ends with the subshell that it is in. */
  private boolean missesInput(Invocation invocation) {
    return invocation
        .paths()
        .filter(word -> word.text().equals(Command.INPUT) && word.start() > leftAt)
        .anyMatch(word -> !text.substring(leftAt, word.start()).contains(")"));
  }

  private void refuseOutside(String name) {
    refuse(name, "it could overwrite your files");
  }

  private void refuse(String name, String cause) {
    obstacles.add(
        "the command changes to %s, where %s; start reduce in that directory, and leave the change out"
            .formatted(name, cause));
  }
}
