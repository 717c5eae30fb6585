package reduce.workflow.stored;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import reduce.engine.Signature;
import reduce.engine.Verdict;

/** Verdicts as the journal stores them: a word, and then URL-encoded fields. */
final class JournalFormat {
  private JournalFormat() {}

  static String write(Verdict verdict) {
    if (verdict instanceof Verdict.OtherFailure other) {
      Signature bug = other.signature();
      return Stream.concat(
              Stream.of("other", bug.tool(), bug.kind(), bug.detail(), bug.location()),
              bug.frames().stream())
          .map(field -> URLEncoder.encode(field, UTF_8))
          .collect(joining(" "));
    }
    if (verdict instanceof Verdict.SameFailure) {
      return "same";
    }
    if (verdict instanceof Verdict.Passes) {
      return "passes";
    }
    return verdict instanceof Verdict.TimedOut ? "timed-out" : "invalid";
  }

  /** The verdict; empty if the entry is damaged, which costs one call. */
  static Optional<Verdict> read(String entry) {
    return Optional.ofNullable(
        switch (entry) {
          case "same" -> new Verdict.SameFailure();
          case "passes" -> new Verdict.Passes();
          case "timed-out" -> new Verdict.TimedOut();
          case "invalid" -> new Verdict.Invalid("found invalid in an earlier run");
          default -> otherFailure(entry);
        });
  }

  private static @Nullable Verdict otherFailure(String entry) {
    List<String> fields;
    try {
      fields =
          Stream.of(entry.split(" ", -1)).map(field -> URLDecoder.decode(field, UTF_8)).toList();
    } catch (IllegalArgumentException damaged) {
      return null;
    }
    if (fields.size() < 5 || !fields.get(0).equals("other")) {
      return null;
    }
    List<String> frames = fields.subList(5, fields.size());
    return new Verdict.OtherFailure(
        new Signature(fields.get(1), fields.get(2), fields.get(3), fields.get(4), frames));
  }
}
