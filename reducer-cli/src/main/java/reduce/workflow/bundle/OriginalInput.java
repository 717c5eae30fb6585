package reduce.workflow.bundle;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import reduce.workflow.chain.Outcome;
import reduce.workflow.files.AtomicFiles;
import reduce.workflow.files.FileNames;
import reduce.workflow.intake.InputEntry;
import reduce.workflow.intake.InputExtractor;
import reduce.workflow.kinds.TestSetup;
import reduce.workflow.stored.KeptOriginal;
import reduce.workflow.stored.Report;

/**
 * What the user gave, as it was when the run began.
 *
 * @param entry the input inside it that is reduced
 */
@SuppressWarnings("ArrayRecordComponent") // Too large to copy, and never changed.
public record OriginalInput(String given, Path file, byte[] bytes, InputEntry entry) {
  public static OriginalInput of(InputExtractor extractor, InputEntry entry) throws IOException {
    return new OriginalInput(
        extractor.given(), extractor.saved(), Files.readAllBytes(extractor.saved()), entry);
  }

  boolean hasChanged() throws IOException {
    return !Files.isReadable(file) || !Arrays.equals(Files.readAllBytes(file), bytes);
  }

  /**
   * Keeps a copy in a bundle's private directory, with what it takes to run it again.
   *
   * @param standsAlone whether the bundle has shown its failure with no data file from here
   */
  void keepIn(
      Path bundle, Outcome outcome, Report.Result searched, LocalNames names, boolean standsAlone)
      throws IOException {
    TestSetup setup = outcome.steps().get(0).confirmed().setup();
    String name = FileNames.name(file);
    String copy = KeptOriginal.DIRECTORY + "/given/" + name;
    AtomicFiles.write(bundle.resolve(copy), bytes);
    Optional<String> launch =
        setup.input().kind().launchOf(setup.input().text(), FileNames.plain(name));
    if (launch.isPresent()) {
      AtomicFiles.write(bundle.resolve(KeptOriginal.LAUNCH), launch.get());
    }
    new KeptOriginal(
            KeptOriginal.VERSION,
            copy,
            entry.name().startsWith(given)
                ? name + entry.name().substring(given.length())
                : entry.name(),
            entry.home().toString(),
            setup.host().directory().toString(),
            outcome.original().toString(),
            names.programs(),
            names.settings(),
            setup.needs(outcome.original()).stream()
                .filter(need -> !standsAlone || Files.isExecutable(need))
                .map(Path::toString)
                .toList(),
            List.of(searched))
        .writeIn(bundle);
  }
}
