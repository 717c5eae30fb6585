package reduce.workflow.triage;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import reduce.oracles.Criteria;
import reduce.workflow.Preflight;
import reduce.workflow.files.JsonFile;
import reduce.workflow.files.JsonText;
import reduce.workflow.files.Sha256;
import reduce.workflow.files.WholeFiles;

/**
 * The first runs so far, as they are stored.
 *
 * @param setup a hash of the options and the tools' builds. With another, nothing stored counts
 */
public record SurveyFile(int version, String setup, List<Sighting> sightings) {
  static final int VERSION = 1;
  static final String NAME = ".survey.json";

  static List<Sighting> read(Path folder, String setup) throws IOException {
    if (!Files.exists(folder.resolve(NAME))) {
      return List.of();
    }
    SurveyFile stored = JsonFile.read(folder.resolve(NAME), SurveyFile.class, VERSION);
    return stored.setup.equals(setup) ? stored.sightings : List.of();
  }

  static void write(Path folder, String setup, List<Sighting> sightings) throws IOException {
    WholeFiles.write(folder.resolve(NAME), JsonText.of(new SurveyFile(VERSION, setup, sightings)));
  }

  /** The hash of a batch's options, and of the builds of the programs that it may run. */
  static String setupOf(Batch batch) {
    Criteria criteria = batch.criteria();
    List<Path> programs = Preflight.check(criteria);
    return Sha256.of(
        criteria
            + " "
            + batch.keepCommand()
            + programs.stream()
                .map(Path::toFile)
                .map(file -> " " + file.length() + " " + file.lastModified())
                .collect(joining()));
  }
}
