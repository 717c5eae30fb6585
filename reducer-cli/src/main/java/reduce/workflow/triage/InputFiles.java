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
import org.jspecify.annotations.Nullable;
import reduce.oracles.UserError;
import reduce.workflow.files.FileNames;
import reduce.workflow.stored.OutputDirectory;
import reduce.workflow.stored.SurveyFile;

/** Lists the files under some directories, but for hidden ones and what reduce itself wrote. */
final class InputFiles extends SimpleFileVisitor<Path> {
  private final Path root;
  private final @Nullable Path known;
  private final Set<String> files;

  private InputFiles(Path root, @Nullable Path known, Set<String> files) {
    this.root = root;
    this.known = known;
    this.files = files;
  }

  /** To a triage with known bugs, no file at all is good news. */
  static List<String> in(List<Path> roots, @Nullable Path known) throws IOException {
    Set<String> files = new TreeSet<>();
    for (Path given : roots) {
      Path root = FileNames.resolve(Path.of(""), given.toString());
      if (!Files.exists(root)) {
        throw UserError.badInput("cannot read " + root + ": no such file or directory");
      }
      Files.walkFileTree(
          root,
          Set.of(FileVisitOption.FOLLOW_LINKS),
          Integer.MAX_VALUE,
          new InputFiles(root, known, files));
    }
    if (files.isEmpty() && known == null) {
      throw UserError.badInput(
          "there is no file in " + roots.stream().map(Path::toString).collect(joining(" or ")));
    }
    return List.copyOf(files);
  }

  @Override
  public FileVisitResult preVisitDirectory(Path directory, BasicFileAttributes attributes)
      throws IOException {
    boolean isOurs =
        Files.exists(directory.resolve(SurveyFile.NAME))
            || Files.exists(directory.resolve(OutputDirectory.JOURNAL))
            || (known != null && Files.exists(known) && Files.isSameFile(directory, known));
    return isOurs || isHidden(directory) ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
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
