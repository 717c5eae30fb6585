package reduce.workflow;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import reduce.workflow.chain.Chain;
import reduce.workflow.intake.InputExtractor;
import reduce.workflow.request.Listener;
import reduce.workflow.stored.OutputDirectory;

/**
 * Where the results go.
 *
 * @param directory the bundle; null for one named after the input
 * @param copy a file that gets the result too
 */
public record Destination(@Nullable Path directory, @Nullable Path copy) {
  OutputDirectory open(Chain chain, InputExtractor extractor, Listener listener)
      throws IOException, InterruptedException {
    Path working = extractor.host().directory();
    return directory == null
        ? OutputDirectory.firstFor(chain, working, extractor.stem(), listener)
        : OutputDirectory.chosen(chain, working, directory, listener);
  }

  Optional<ResultCopy> resultCopy() {
    return Optional.ofNullable(copy).map(file -> new ResultCopy(file, directory));
  }
}
