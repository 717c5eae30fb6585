package reduce.workflow.bundle;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import reduce.shell.Command;
import reduce.workflow.explain.Analysis;
import reduce.workflow.files.AtomicFiles;
import reduce.workflow.stored.KeptOriginal;

/** The part of an explanation that names the user's own code and flags. It is never published. */
final class PrivateNotes {
  private static final String FILE = "explanation.txt";

  private PrivateNotes() {}

  static void write(Path bundle, Analysis analysis, OriginalInput original) throws IOException {
    String text =
        Stream.concat(
                analysis.origins().stream().map(origin -> "Origin      " + origin.describe()),
                analysis.workarounds().stream()
                    .map(
                        command ->
                            "Workaround  "
                                + command.render(original.entry().name(), Command::quote)))
            .map(line -> line + "\n")
            .collect(joining());
    Path file = bundle.resolve(KeptOriginal.DIRECTORY).resolve(FILE);
    if (text.isEmpty()) {
      Files.deleteIfExists(file);
    } else {
      AtomicFiles.write(file, text);
    }
  }
}
