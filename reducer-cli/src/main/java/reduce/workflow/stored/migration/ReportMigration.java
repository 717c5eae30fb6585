package reduce.workflow.stored.migration;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import reduce.engine.Signature;
import reduce.oracles.failure.Diagnosis;
import reduce.oracles.failure.FailureKinds;
import reduce.oracles.failure.FrameFilter;
import reduce.oracles.process.Run;

/**
 * Rewords the signatures in a report of an earlier release, whose recognisers knew fewer failures.
 * The report has the tool's output, so today's recognisers read that again.
 */
public final class ReportMigration {
  static final ObjectMapper MAPPER = new ObjectMapper();

  private static final Pattern EXIT_STATUS = Pattern.compile("\\(exit status (\\d+)\\)$");

  /** These kinds have their first wording, or do not come from the output. */
  private static final Pattern UNCHANGED =
      Pattern.compile("assertion|signal|stack overflow|hang|script|output|out of memory");

  private ReportMigration() {}

  public static void upgrade(JsonNode report) {
    resultsToReword(report).forEach(result -> write(reworded(result), result.get("signature")));
  }

  /** The input's own result in such a bundle, as it is stored. */
  static Optional<JsonNode> mainResultIn(Path bundle) {
    try {
      return resultsToReword(MAPPER.readTree(bundle.resolve("report.json").toFile())).stream()
          .findFirst();
    } catch (IOException noneOrDamaged) {
      return Optional.empty();
    }
  }

  /** The second release differs only in some bugs that it took for ordinary errors. */
  private static List<JsonNode> resultsToReword(JsonNode report) {
    Predicate<JsonNode> wasUnknown =
        result ->
            !report.has("title")
                && signatureIn(result).kind().equals(FailureKinds.ERROR)
                && reworded(result)
                    .kind()
                    .matches("invalid (?:PTX|assembly)|internal error|signal");
    return report.path("results").findParents("signature").stream()
        .filter(result -> !report.has("explanation") || wasUnknown.test(result))
        .toList();
  }

  static Signature signatureIn(JsonNode holder) {
    return read(holder.path("signature"));
  }

  static Signature read(JsonNode stored) {
    return new Signature(
        stored.path("tool").asText(),
        stored.path("kind").asText(),
        stored.path("detail").asText(),
        stored.path("location").asText(),
        stored.path("frames").valueStream().map(JsonNode::asText).toList());
  }

  static void write(Signature signature, JsonNode over) {
    if (over instanceof ObjectNode fields) {
      fields.setAll(MAPPER.<ObjectNode>valueToTree(signature));
    }
  }

  /** What today's recognisers call a failure. Its frames may be gdb's, so they are kept. */
  static Signature reworded(JsonNode result) {
    Signature stored = signatureIn(result);
    String output = result.path("output").asText();
    Matcher exit = EXIT_STATUS.matcher(stored.detail());
    int status = exit.find() ? Integer.parseInt(exit.group(1)) : 1;
    Run run =
        new Run(0, Run.Termination.EXITED, status, output, "", Duration.ZERO, Optional.empty());
    Signature read = Diagnosis.of(stored::tool, run, output).signature();
    // The output may have been cut, or read by a plug-in.
    boolean isLost =
        read.kind().equals(FailureKinds.ERROR)
            && !Set.of(FailureKinds.ERROR, FailureKinds.INVALID_SPIRV).contains(stored.kind());
    Signature words =
        UNCHANGED.matcher(stored.kind()).matches() || output.isBlank() || isLost ? stored : read;
    boolean keepsAccessors = stored.kind().matches("signal|stack overflow");
    List<String> frames =
        new ArrayList<>((words.kind().equals(stored.kind()) ? stored : words).frames());
    frames.removeIf(frame -> !keepsAccessors && FrameFilter.isAccessor(frame));
    return new Signature(stored.tool(), words.kind(), words.detail(), words.location(), frames);
  }
}
