package reduce.workflow;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import reduce.oracles.ByteText;
import reduce.oracles.UserError;
import reduce.workflow.chain.Chain;
import reduce.workflow.files.FileNames;
import reduce.workflow.intake.InputExtractor;
import reduce.workflow.reduction.StepResult;
import reduce.workflow.request.Listener;
import reduce.workflow.stored.OutputDirectory;

/**
 * Where the results go.
 *
 * @param directory the bundle; null for one named after the input
 * @param copy a file that gets the result too
 */
public record Destination(@Nullable Path directory, @Nullable Path copy) {
  /** Finds out before the run, and not after it, that the copy cannot be made. */
  void checkAgainst(InputExtractor extractor) throws IOException {
    if (copy == null) {
      return;
    }
    Path file = extractor.host().directory().resolve(copy);
    if (Files.exists(file) && Files.isSameFile(file, extractor.saved())) {
      throw UserError.badInput(
          "-o " + copy + " is the input, which is never changed; give another name");
    }
    if (Files.isDirectory(file)) {
      throw UserError.badInput("-o " + copy + " is a directory; name a file, or use --out-dir");
    }
    if (!Files.isWritable(Files.exists(file) ? file : FileNames.directoryOf(file))) {
      throw UserError.badInput("-o " + copy + " cannot be written; does its directory exist?");
    }
  }

  OutputDirectory open(Chain chain, InputExtractor extractor, Listener listener)
      throws IOException, InterruptedException {
    Path working = extractor.host().directory();
    return directory == null
        ? OutputDirectory.firstFor(chain, working, extractor.stem(), listener)
        : OutputDirectory.chosen(chain, working, directory, listener);
  }

  /** Writes the first result that has the copy's suffix, or else the input's own. */
  void copy(List<StepResult> steps, InputExtractor extractor, Listener listener)
      throws IOException {
    if (copy == null) {
      return;
    }
    String suffix = FileNames.suffix(copy.toString());
    Optional<byte[]> named =
        steps.stream()
            .map(step -> step.files().get(step.names().file(suffix)))
            .filter(Objects::nonNull)
            .findFirst();
    if (named.isEmpty() && extractor.kinds().choosesForm(suffix)) {
      listener.warning(copy + " is not written: there is no result of that format");
    } else {
      Files.write(
          extractor.host().directory().resolve(copy),
          named.orElse(ByteText.of(steps.get(0).text())));
    }
  }
}
