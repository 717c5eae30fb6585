package reduce.workflow.triage;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import reduce.oracles.Refusal;
import reduce.workflow.files.FileNames;

/** Lists the files under some folders, but for hidden ones and what reduce itself wrote. */
final class InputFiles extends SimpleFileVisitor<Path> {
  private final Path root;
  private final Set<String> files;

  private InputFiles(Path root, Set<String> files) {
    this.root = root;
    this.files = files;
  }

  static List<String> under(List<Path> roots) throws IOException {
    Set<String> files = new TreeSet<>();
    for (Path root : roots) {
      if (!Files.exists(root)) {
        throw Refusal.badInput("cannot read " + root + ": no such file or folder");
      }
      Files.walkFileTree(
          root,
          Set.of(FileVisitOption.FOLLOW_LINKS),
          Integer.MAX_VALUE,
          new InputFiles(root, files));
    }
    if (files.isEmpty()) {
      throw Refusal.badInput(
          "there is no file in " + roots.stream().map(Path::toString).collect(joining(" or ")));
    }
    return List.copyOf(files);
  }

  @Override
  public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
    boolean isOurs =
        Files.exists(folder.resolve(SurveyFile.NAME)) || Files.exists(folder.resolve(".journal"));
    return isOurs || isHidden(folder) ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
  }

  @Override
  public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
    // Reading a pipe or a device might never end.
    if (!attributes.isOther() && !isHidden(file)) {
      add(file);
    }
    return FileVisitResult.CONTINUE;
  }

  /** What cannot be opened is listed all the same, and its first run says why. */
  @Override
  public FileVisitResult visitFileFailed(Path file, IOException cause) {
    add(file);
    return FileVisitResult.CONTINUE;
  }

  /** On a job's command line, a name must not look like an option or a subcommand. */
  private void add(Path file) {
    String path = file.normalize().toString();
    files.add(path.startsWith("-") || !path.contains("/") ? "./" + path : path);
  }

  private boolean isHidden(Path path) {
    return !path.equals(root) && FileNames.name(path).startsWith(".");
  }
}
