package reduce.workflow.anonymise;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import reduce.oracles.ByteText;
import reduce.oracles.process.TestFile;
import reduce.shell.Command;
import reduce.shell.Mention;
import reduce.words.SourceWords;
import reduce.workflow.files.FileNames;
import reduce.workflow.kinds.NamedFiles;
import reduce.workflow.kinds.TestSetup;

/**
 * Finds the user's headers that sources include, and a place for each beside the result. Those
 * outside the user's directories belong to a library, which a maintainer has to install.
 */
final class Headers {
  private final TestSetup setup;
  private final List<String> directories;
  private final Set<String> searched = new LinkedHashSet<>();
  private final Map<String, TestFile> found = new LinkedHashMap<>();

  Headers(TestSetup setup, Command command) {
    this.setup = setup;
    this.directories =
        command
            .mentions()
            .map(Mention::path)
            .filter(path -> !path.isEmpty() && Files.isDirectory(resolve(path)))
            .toList();
  }

  /** The places that the includes of the file at a place may mean: beside it, or at the top. */
  static Stream<String> placesNamedBy(String text, String place) {
    return SourceWords.includedBy(text).stream()
        .flatMap(name -> Stream.of(beside(place, name), beside("", name)));
  }

  private static String beside(String place, String name) {
    return Path.of(place).resolveSibling(name).normalize().toString();
  }

  /**
   * Takes in what a text includes.
   *
   * @param place the text's own, beside the result
   * @param home the directory in which the user has it
   */
  void add(String text, String place, Path home) {
    for (String name : SourceWords.includedBy(text)) {
      if (!take(home.resolve(name), beside(place, name))) {
        directories.stream()
            .filter(directory -> take(resolve(directory).resolve(name), beside("", name)))
            .findFirst()
            .ifPresent(searched::add);
      }
    }
  }

  private boolean take(Path file, String place) {
    Path path = file.normalize();
    boolean isUsers =
        path.startsWith(setup.host().directory()) || path.startsWith(setup.input().home());
    Optional<TestFile> header =
        isUsers && !place.startsWith("/") && !place.startsWith("..")
            ? new NamedFiles(setup).read(path.toString())
            : Optional.empty();
    if (header.isPresent() && !found.containsKey(place)) {
      found.put(place, new TestFile(place, header.get().bytes()));
      add(ByteText.asText(header.get().bytes()), place, FileNames.directoryOf(path));
    }
    return header.isPresent();
  }

  private Path resolve(String path) {
    return setup.host().directory().resolve(path);
  }

  Collection<TestFile> found() {
    return found.values();
  }

  /** The directories, as the command names them, in which headers were found. */
  Set<String> searchedDirectories() {
    return searched;
  }
}
