package reduce.workflow.bundle;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import reduce.workflow.chain.Outcome;
import reduce.workflow.files.FileNames;
import reduce.workflow.files.WholeFiles;
import reduce.workflow.intake.Entry;
import reduce.workflow.intake.Intake;
import reduce.workflow.kinds.Subject;
import reduce.workflow.stored.KeptOriginal;

/**
 * What the user gave, as it was when the run began.
 *
 * @param entry the input inside it that is reduced
 */
@SuppressWarnings("ArrayRecordComponent") // Too large to copy, and never changed.
public record Original(String given, Path file, byte[] bytes, Entry entry) {
  /** Reads it. */
  public static Original of(Intake intake, Entry entry) throws IOException {
    return new Original(intake.given(), intake.saved(), Files.readAllBytes(intake.saved()), entry);
  }

  boolean hasChanged() throws IOException {
    return !Files.isReadable(file) || !Arrays.equals(Files.readAllBytes(file), bytes);
  }

  /**
   * Keeps a copy in a bundle's private folder, with what it takes to run it again.
   *
   * @param standsAlone whether the bundle has shown its failure with no data file from here
   */
  void keepIn(Path bundle, Outcome outcome, LocalNames names, boolean standsAlone)
      throws IOException {
    Subject subject = outcome.links().get(0).problem().subject();
    String name = FileNames.name(file);
    String copy = KeptOriginal.FOLDER + "/given/" + name;
    WholeFiles.write(bundle.resolve(copy), bytes);
    new KeptOriginal(
            KeptOriginal.VERSION,
            copy,
            entry.name().startsWith(given)
                ? name + entry.name().substring(given.length())
                : entry.name(),
            entry.home().toString(),
            subject.host().directory().toString(),
            outcome.original().toString(),
            names.programs(),
            names.settings(),
            subject.needs(outcome.original()).stream()
                .filter(need -> !standsAlone || Files.isExecutable(need))
                .map(Path::toString)
                .toList())
        .writeIn(bundle);
  }
}
