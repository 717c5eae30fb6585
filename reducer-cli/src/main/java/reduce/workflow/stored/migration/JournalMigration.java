package reduce.workflow.stored.migration;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import reduce.engine.Signature;
import reduce.oracles.ByteText;
import reduce.workflow.files.Zips;
import reduce.workflow.request.ResumeKey;
import reduce.workflow.request.VerdictScope;

/** What earlier releases called the things in a journal. */
public final class JournalMigration {
  private JournalMigration() {}

  /** The first release may have worded the failure otherwise, or read the input as plain text. */
  public static Stream<ResumeKey> formerKeys(ResumeKey key, Path directory) {
    Stream<Signature> stored =
        ReportMigration.mainResultIn(directory).map(ReportMigration::signatureIn).stream();
    return Stream.concat(Stream.of(key.signature()), stored)
        .flatMap(
            signature ->
                Stream.of(key.text(), ByteText.asText(key.input()))
                    .map(text -> key.with(text, signature)));
  }

  /**
   * The keys of earlier quick verdicts. The first release's were simpler, and the second's had the
   * pass but no callers in their signature. Strict verdicts lack today's conditions.
   */
  public static Stream<String> formerScopes(VerdictScope scope) {
    Signature now = scope.signature();
    int frames = now.location().isEmpty() ? 0 : now.frames().size();
    Stream<String> withoutCallers =
        IntStream.range(0, frames)
            .mapToObj(callers -> now.frames().subList(callers + 1, frames))
            .map(rest -> new Signature(now.tool(), now.kind(), now.detail(), now.location(), rest))
            .map(scope::keyWith);
    String first = (scope.isOnTrust() ? "trusted-quick" : "quick") + scope.repeats();
    return scope.isStrict()
        ? Stream.of()
        : Stream.concat(Stream.of(first + scope.fixedPart()), withoutCallers);
  }

  /** The first journal does not say which results it wrote, but its zip has them. */
  public static List<byte[]> writtenResults(Path directory) throws IOException {
    return Zips.read(directory.resolve("repro.zip")).entrySet().stream()
        .filter(entry -> entry.getKey().startsWith("reduced"))
        .map(Map.Entry::getValue)
        .toList();
  }
}
