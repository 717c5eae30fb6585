package reduce.oracles.process;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import reduce.shell.Stage;

/** Lists the files that must outlast a reduction, because its commands may read them. */
public final class ReadFiles {
  private ReadFiles() {}

  /**
   * What some stages name, what their scripts name in turn, and the headers of a source.
   *
   * @param sourceDirectory where the source is
   */
  public static Set<Path> of(
      List<Stage> stages,
      Path directory,
      Map<String, String> environment,
      String source,
      Path sourceDirectory) {
    DependencyScanner scanner = new DependencyScanner(directory, Programs.of(environment));
    stages.forEach(stage -> scanner.add(stage, true));
    scanner.addSource(source, sourceDirectory);
    return scanner.everythingRead(environment);
  }
}
