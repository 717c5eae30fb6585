package reduce.workflow;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import reduce.oracles.Bytes;
import reduce.oracles.Refusal;
import reduce.workflow.chain.Folder;
import reduce.workflow.chain.Reduction;
import reduce.workflow.files.FileNames;
import reduce.workflow.intake.Intake;
import reduce.workflow.request.Listener;
import reduce.workflow.steps.Link;

/**
 * Where the results go.
 *
 * @param folder the bundle; null for one named after the input
 * @param copy a file that gets the result too
 */
public record Destination(@Nullable Path folder, @Nullable Path copy) {
  /** Finds out before the run, and not after it, that the copy cannot be made. */
  void checkAgainst(Intake intake) throws IOException {
    if (copy == null) {
      return;
    }
    Path file = intake.host().directory().resolve(copy);
    if (Files.exists(file) && Files.isSameFile(file, intake.saved())) {
      throw Refusal.badInput(
          "-o " + copy + " is the input, which is never changed; give another name");
    }
    if (Files.isDirectory(file)) {
      throw Refusal.badInput("-o " + copy + " is a folder; name a file, or use --out-dir");
    }
    if (!Files.isWritable(Files.exists(file) ? file : FileNames.folderOf(file))) {
      throw Refusal.badInput("-o " + copy + " cannot be written; does its folder exist?");
    }
  }

  Folder open(Reduction reduction, Intake intake, Listener listener)
      throws IOException, InterruptedException {
    Path directory = intake.host().directory();
    return folder == null
        ? Folder.firstFor(reduction.claim(), directory, intake.stem(), listener)
        : Folder.chosen(reduction.claim(), directory, folder, listener);
  }

  /** Writes the first result that has the copy's suffix, or else the input's own. */
  void copy(List<Link> links, Intake intake, Listener listener) throws IOException {
    if (copy == null) {
      return;
    }
    String suffix = FileNames.suffix(copy.toString());
    Optional<byte[]> named =
        links.stream()
            .map(link -> link.files().get(link.place().file(suffix)))
            .filter(Objects::nonNull)
            .findFirst();
    if (named.isEmpty() && intake.kinds().choosesForm(suffix)) {
      listener.warning(copy + " is not written: there is no result of that format");
    } else {
      Files.write(
          intake.host().directory().resolve(copy), named.orElse(Bytes.of(links.get(0).text())));
    }
  }
}
