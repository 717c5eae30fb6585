package reduce.workflow.stored.migration;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import reduce.engine.Signature;
import reduce.oracles.ByteText;
import reduce.workflow.files.Zips;
import reduce.workflow.request.ResumeKey;
import reduce.workflow.request.VerdictScope;

/** What the first release called the things in a journal. */
public final class JournalMigration {
  private JournalMigration() {}

  /** It may have worded the failure otherwise, or read the input as plain text. */
  public static Stream<ResumeKey> formerKeys(ResumeKey key, Path directory) {
    Stream<Signature> stored =
        ReportMigration.mainResultIn(directory).map(ReportMigration::signatureIn).stream();
    return Stream.concat(Stream.of(key.signature()), stored)
        .flatMap(
            signature ->
                Stream.of(key.text(), ByteText.asText(key.input()))
                    .map(text -> key.with(text, signature)));
  }

  /** The scope of its quick verdicts. Its strict ones lack their conditions, and do not count. */
  public static Optional<String> formerScope(VerdictScope scope) {
    return scope.isStrict()
        ? Optional.empty()
        : Optional.of(
            (scope.isOnTrust() ? "trusted-quick" : "quick") + scope.repeats() + scope.fixedPart());
  }

  /** Its journal does not say which results it wrote, but its zip has them. */
  public static List<byte[]> writtenResults(Path directory) throws IOException {
    return Zips.read(directory.resolve("repro.zip")).entrySet().stream()
        .filter(entry -> entry.getKey().startsWith("reduced"))
        .map(Map.Entry::getValue)
        .toList();
  }
}
