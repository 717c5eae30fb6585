package reduce.workflow.bundle;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import reduce.shell.Command;
import reduce.workflow.explain.Analysis;
import reduce.workflow.files.AtomicFiles;
import reduce.workflow.stored.KeptOriginal;

/** The part of an explanation that names the user's own code and flags. It is never published. */
final class PrivateNotes {
  private static final String FILE = "explanation.txt";

  private PrivateNotes() {}

  static void write(Path bundle, Analysis analysis, OriginalInput original) throws IOException {
    List<String> lines = new ArrayList<>();
    analysis.origins().forEach(origin -> lines.add("Origin      " + origin.describe() + "\n"));
    for (Command command : analysis.workarounds()) {
      lines.add("Workaround  " + command.render(original.entry().name(), Command::quote) + "\n");
    }
    String text = String.join("", lines);
    Path file = bundle.resolve(KeptOriginal.DIRECTORY).resolve(FILE);
    if (text.isEmpty()) {
      Files.deleteIfExists(file);
    } else {
      AtomicFiles.write(file, text);
    }
  }
}
