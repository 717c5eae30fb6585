package reduce.workflow.stored.migration;

import static reduce.workflow.stored.migration.ReportMigration.MAPPER;
import static reduce.workflow.stored.migration.ReportMigration.signatureIn;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import reduce.engine.Signature;
import reduce.oracles.failure.FailureKinds;
import reduce.workflow.files.FileNames;
import reduce.workflow.privacy.Privacy;

/**
 * Converts the index and the survey of an earlier release's triage.
 *
 * @param rewordings today's signature for each one in the bundles of the first release
 */
public record TriageMigration(Path directory, Map<Signature, Signature> rewordings) {
  public static TriageMigration in(Path directory) {
    Map<Signature, Signature> rewordings = new HashMap<>();
    Stream.of(directory, directory.resolve(".set-aside"))
        .flatMap(parent -> Stream.ofNullable(parent.toFile().listFiles()).flatMap(Stream::of))
        .flatMap(bundle -> ReportMigration.mainResultIn(bundle.toPath()).stream())
        .forEach(result -> rewordings.put(signatureIn(result), ReportMigration.reworded(result)));
    return new TriageMigration(directory, rewordings);
  }

  /** Converts a survey in place. An ordinary error counted as a file that cannot be read. */
  public void upgradeSurvey(JsonNode survey) {
    for (JsonNode run : survey.findParents("signature")) {
      Signature stored = signatureIn(run);
      if (rewordings.containsKey(stored)) {
        ((ObjectNode) run).put("slug", FileNames.slug(stored));
      }
      boolean isError = !stored.kind().isEmpty() && !FailureKinds.meansUnreadableInput(stored);
      if (isError && run.path("kind").asText().equals("unreadable")) {
        ((ObjectNode) run).put("kind", "fails_otherwise");
      }
    }
    reword(survey);
  }

  /** Converts an index in place. What a bug's inputs showed was kept in the survey alone. */
  public void upgradeIndex(JsonNode index) throws IOException {
    List<JsonNode> earlier =
        index.findParents("signature").stream().filter(bug -> !bug.has("signatures")).toList();
    File survey = directory.resolve(".survey.json").toFile();
    List<JsonNode> runs =
        !earlier.isEmpty() && survey.exists()
            ? MAPPER.readTree(survey).findParents("signature")
            : List.of();
    for (JsonNode bug : earlier) {
      runs.forEach(run -> addIfItShows(run, bug));
      bug.withArrayProperty("signatures").add(bug.path("signature").deepCopy());
    }
    reword(index);
  }

  private static void addIfItShows(JsonNode run, JsonNode bug) {
    String file = run.path("file").asText();
    String entry = run.path("entry").asText();
    String name = entry.isEmpty() ? file : entry.startsWith(file) ? entry : file + ": " + entry;
    boolean isInput = bug.path("inputs").valueStream().map(JsonNode::asText).anyMatch(name::equals);
    if (isInput && run.path("kind").asText().equals("fails")) {
      Signature signature = Privacy.ofUser(List.of()).scrub(signatureIn(run));
      ReportMigration.write(signature, bug.withArrayProperty("signatures").addObject());
      if (FailureKinds.isVague(signature)) {
        bug.withArrayProperty("sha256").add(run.path("sha256"));
      }
    }
  }

  private void reword(JsonNode tree) {
    for (JsonNode signature : tree.findParents("frames")) {
      Signature stored = ReportMigration.read(signature);
      ReportMigration.write(rewordings.getOrDefault(stored, stored), signature);
    }
  }
}
