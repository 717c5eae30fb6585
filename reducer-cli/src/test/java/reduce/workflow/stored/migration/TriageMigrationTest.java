package reduce.workflow.stored.migration;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import reduce.workflow.stored.CheckStatus;
import reduce.workflow.stored.Index;
import reduce.workflow.stored.SurveyFile;

class TriageMigrationTest {
  private static final String EARLIER =
      """
      {"tool": "llvm-spirv", "kind": "InvalidInstruction", "location": "", "frames": [],
       "detail": "Can't translate llvm instruction:"}""";

  @TempDir Path triage;

  @BeforeEach
  void writeATriageOfTheFirstRelease() throws IOException {
    String output =
        "InvalidInstruction: Can't translate llvm instruction:\\n Atomic nand is not supported";
    Files.writeString(
        Files.createDirectory(triage.resolve("a.repro")).resolve("report.json"),
        "{\"results\": [{\"signature\": %s, \"output\": \"%s\"}]}".formatted(EARLIER, output));
    String run =
        """
        {"file": "%s", "sha256": "0", "entry": "", "bytes": 1, "round": 1, "kind": "%s",
         "remark": "", "command": "tool @@", "signature": %s}""";
    String error = EARLIER.replace("InvalidInstruction", "error");
    Files.writeString(
        triage.resolve(SurveyFile.NAME),
        "{\"version\": 1, \"setup\": \"s\", \"sightings\": [%s, %s]}"
            .formatted(
                run.formatted("a.ll", "fails", EARLIER),
                run.formatted("b.ll", "unreadable", error)));
    Files.writeString(
        triage.resolve(Index.FILE),
        """
        {"version": 1, "passing": [], "failingOtherwise": [], "unreadable": [], "bugs": [
          {"bundle": "a.repro", "state": "finished", "signature": %s, "command": "tool a.ll",
           "result": "", "inputs": ["a.ll"]}]}"""
            .formatted(EARLIER));
  }

  @Test
  void aSurveyGetsTodaysWordsAndKeepsTheNamesOfItsBundles() throws IOException {
    List<SurveyFile.InputRun> runs = SurveyFile.in(triage, "s").orElseThrow().sightings();

    assertThat(runs.get(0).signature().detail()).endsWith("Atomic nand is not supported");
    assertThat(runs.get(0).slug()).isEqualTo("invalidinstruction-can-t-translate-llvm-instruction");
    assertThat(runs.get(1).kind()).isEqualTo(CheckStatus.FAILS_OTHERWISE);
  }

  @Test
  void anIndexGetsTodaysWordsAndWhatItsInputsShowed() throws IOException {
    Index.Bug bug = Index.in(triage).bugs().get(0);

    assertThat(bug.signature().detail()).endsWith("Atomic nand is not supported");
    assertThat(bug.signatures()).containsOnly(bug.signature());
  }
}
