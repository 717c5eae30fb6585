package reduce.workflow.capture;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import reduce.oracles.ByteText;
import reduce.oracles.process.OpenClLayer;
import reduce.workflow.files.FileNames;

/**
 * Copies the headers that a driver may read for a build. It does not preprocess, so it takes every
 * file that an {@code #include}, a macro or an option could name.
 */
final class Headers {
  private static final Pattern DIRECTIVE =
      Pattern.compile("#[ \\t]*(?:include|define[ \\t]+\\w+[ \\t]+(?=[\"<])).*");
  private static final Pattern NAME = Pattern.compile("(?<=\")[^\"]+(?=\")|[^\\s\"<>()=]+");

  private final List<Path> searched = new ArrayList<>();
  private final Map<Path, Path> found = new LinkedHashMap<>();
  private final Set<Path> seen = new HashSet<>();
  private final FileCopies copies;

  private Headers(FileCopies copies) {
    this.copies = copies;
  }

  /** The copy of each header, by the path under which it is opened. */
  static Map<Path, Path> of(
      OpenClLayer.Build build, Path directory, List<String> options, FileCopies copies)
      throws IOException {
    Headers headers = new Headers(copies);
    headers.searched.add(directory);
    options.stream()
        .filter(option -> option.startsWith("-I"))
        .forEach(option -> headers.searched.add(directory.resolve(option.substring(2))));
    for (OpenClLayer.Part embedded : build.parts()) {
      headers.add(directory.resolve(embedded.name()), copies.ofText(embedded.source()));
    }
    headers.addNamedIn(String.join(" ", options), directory);
    headers.addIncludedBy(build.source(), directory);
    return headers.found;
  }

  private void add(Path header, Path copy) throws IOException {
    found.put(header, copy);
    seen.add(header.normalize());
    addIncludedBy(ByteText.asText(Files.readAllBytes(copy)), FileNames.directoryOf(header));
  }

  private void addIncludedBy(String text, Path home) throws IOException {
    for (MatchResult line : DIRECTIVE.matcher(text).results().toList()) {
      addNamedIn(ByteText.readable(line.group()), home);
    }
  }

  private void addNamedIn(String line, Path home) throws IOException {
    List<Path> places = new ArrayList<>(searched);
    places.add(home);
    for (String name : NAME.matcher(line).results().map(MatchResult::group).toList()) {
      for (Path place : places) {
        File file = name.startsWith("/") ? new File(name) : new File(place.toFile(), name);
        boolean isNew = file.isFile() && !seen.contains(file.toPath().normalize());
        Optional<Path> copy = isNew ? copies.of(file.toPath()) : Optional.empty();
        if (copy.isPresent()) {
          add(file.toPath(), copy.get());
        }
      }
    }
  }
}
