package reduce.workflow.bundle;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import reduce.workflow.files.FileNames;
import reduce.workflow.files.Zips;
import reduce.workflow.reduction.ResultNames;

/**
 * Keeps what the user has written into a bundle's files, which shows against its repro.zip.
 *
 * @param zipped the files as the last run wrote them
 */
public record UserEdits(Path directory, Map<String, byte[]> zipped) {
  /** Looks at a bundle before a run writes in it. */
  public static UserEdits in(Path directory) throws IOException {
    return new UserEdits(directory, Zips.read(directory.resolve(PublishedFiles.ZIP)));
  }

  /** The name under which a file is written: its own, unless the user's version has that. */
  String placeFor(String name, byte[] bytes) throws IOException {
    boolean isUsers = !ResultNames.isResult(name) && isEdited(name, name) && !holds(name, bytes);
    if (!isUsers) {
      return name;
    }
    String place = FileNames.marked(name, "new");
    for (int number = 2; isEdited(place, name) && !holds(place, bytes); number++) {
      place = FileNames.marked(name, "new-" + number);
    }
    return place;
  }

  private boolean isEdited(String place, String name) throws IOException {
    return Files.isRegularFile(directory.resolve(place))
        && !(zipped.containsKey(name) && holds(place, zipped.get(name)));
  }

  private boolean holds(String name, byte[] bytes) throws IOException {
    return Arrays.equals(Files.readAllBytes(directory.resolve(name)), bytes);
  }
}
