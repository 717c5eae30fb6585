package reduce.workflow;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import reduce.oracles.Refusal;
import reduce.workflow.files.FileNames;
import reduce.workflow.intake.Intake;
import reduce.workflow.run.Listener;
import reduce.workflow.run.Result;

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
    if (Files.exists(copy) && Files.isSameFile(copy, intake.saved())) {
      throw Refusal.badInput(
          "-o " + copy + " is the input, which is never changed; give another name");
    }
    if (Files.isDirectory(copy)) {
      throw Refusal.badInput("-o " + copy + " is a folder; name a file, or use --out-dir");
    }
    if (!Files.isWritable(Files.exists(copy) ? copy : FileNames.folderOf(copy))) {
      throw Refusal.badInput("-o " + copy + " cannot be written; does its folder exist?");
    }
  }

  void copy(List<Result> results, Listener listener) throws IOException {
    if (copy == null) {
      return;
    }
    String suffix = FileNames.suffix(copy);
    boolean wantsIr = suffix.equals(".ll") || suffix.equals(".bc");
    Result result = results.get(wantsIr ? results.size() - 1 : 0);
    if (suffix.equals(".bc") && result.bitcode().isPresent()) {
      Files.write(copy, result.bitcode().get());
    } else if (wantsIr && !(suffix.equals(".ll") && result.suffix().equals(".ll"))) {
      listener.warning(copy + " is not written: there is no result of that format");
    } else {
      Files.writeString(copy, result.text());
    }
  }
}
