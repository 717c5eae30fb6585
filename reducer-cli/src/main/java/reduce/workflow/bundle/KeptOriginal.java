package reduce.workflow.bundle;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import reduce.command.Command;
import reduce.workflow.files.FileNames;
import reduce.workflow.files.JsonFile;
import reduce.workflow.files.JsonText;
import reduce.workflow.files.WholeFiles;
import reduce.workflow.intake.Entry;
import reduce.workflow.intake.Intake;
import reduce.workflow.run.Request;

/**
 * What {@code reduce check} needs to run the original again. It is private to this machine, so it
 * is kept in a hidden folder of the bundle, and out of the zip.
 *
 * @param file the copy of what was given
 * @param entry which input inside it was reduced
 * @param home the folder of the files that it includes
 * @param directory where the command's relative paths start
 * @param programs for each program of the report's commands, the word that this machine knows it by
 * @param settings the variables that the report's commands leave out
 */
public record KeptOriginal(
    int version,
    String file,
    String entry,
    String home,
    String directory,
    String command,
    Map<String, String> programs,
    Map<String, String> settings) {
  private static final int VERSION = 1;
  private static final String FOLDER = ".local";
  private static final String FILE = "original.json";

  /** The record in a bundle. One that was unpacked from repro.zip has none. */
  public static Optional<KeptOriginal> in(Path bundle) throws IOException {
    Path record = bundle.resolve(FOLDER).resolve(FILE);
    return Files.exists(record)
        ? Optional.of(JsonFile.read(record, KeptOriginal.class, VERSION))
        : Optional.empty();
  }

  static void keep(
      Path bundle,
      Intake intake,
      Entry input,
      Request request,
      Command command,
      Map<String, String> programs,
      Map<String, String> settings)
      throws IOException {
    String name = FileNames.name(intake.saved());
    String file = FOLDER + "/given/" + name;
    WholeFiles.write(bundle.resolve(file), Files.readAllBytes(intake.saved()));
    String entry =
        input.name().startsWith(intake.given())
            ? name + input.name().substring(intake.given().length())
            : input.name();
    KeptOriginal original =
        new KeptOriginal(
            VERSION,
            file,
            entry,
            input.home().toString(),
            request.directory().toString(),
            command.toString(),
            programs,
            settings);
    WholeFiles.write(bundle.resolve(FOLDER).resolve(FILE), JsonText.of(original));
  }
}
