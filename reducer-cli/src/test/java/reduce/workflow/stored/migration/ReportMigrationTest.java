package reduce.workflow.stored.migration;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import reduce.engine.Signature;
import reduce.oracles.failure.Diagnosis;
import reduce.oracles.failure.FailureKinds;
import reduce.oracles.judge.BugIdentity;
import reduce.oracles.process.Run;

/** A signature of the first release becomes the one that its failure has today, and no other. */
class ReportMigrationTest {
  private record Recorded(String name, Signature stored, String output) {
    static Recorded parse(String text) {
      String[] parts = text.strip().split("\n--> ", 2);
      String[] nameAndOutput = parts[0].split("\n", 2);
      String[] fields = parts[1].split("\\|", -1);
      List<String> frames = fields[3].isEmpty() ? List.of() : List.of(fields[3].split(",", -1));
      return new Recorded(
          nameAndOutput[0],
          new Signature("llvm-spirv", fields[0], fields[1], fields[2], frames),
          nameAndOutput[1]);
    }
  }

  static Stream<Named<Recorded>> cases() throws IOException {
    try (var file = ReportMigrationTest.class.getResourceAsStream("earlier-signatures.txt")) {
      String[] cases = new String(file.readAllBytes(), UTF_8).split("\n=== ", -1);
      return Stream.of(cases).skip(1).map(Recorded::parse).map(each -> Named.of(each.name(), each));
    }
  }

  private static Signature today(String output) {
    Run run = new Run(0, Run.Termination.EXITED, 1, output, "", Duration.ZERO, Optional.empty());
    return Diagnosis.of(() -> "llvm-spirv", run, output).signature();
  }

  private static Signature opened(
      Signature stored, String output, Map<String, Object> otherFields) {
    Map<String, Object> fields = new HashMap<>(otherFields);
    fields.put("results", List.of(Map.of("signature", stored, "output", output)));
    JsonNode report = ReportMigration.MAPPER.valueToTree(fields);
    ReportMigration.upgrade(report);
    return ReportMigration.signatureIn(report.path("results").get(0));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("cases")
  void anEarlierSignatureBecomesTodays(Recorded failure) {
    Signature now = today(failure.output());
    Signature migrated = opened(failure.stored(), failure.output(), Map.of());

    assertThat(failure.stored()).isNotEqualTo(now);
    assertThat(BugIdentity.OTHER_BUILD.isSame(migrated, now))
        .as("%s as %s", migrated, now)
        .isTrue();
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("cases")
  void aReportOfALaterReleaseStaysAsItIs(Recorded failure) {
    assertThat(opened(failure.stored(), failure.output(), Map.of("explanation", Map.of())))
        .isEqualTo(failure.stored());
  }

  @Test
  void whatTheSecondReleaseTookForAnErrorOfPtxasIsInvalidPtx() {
    Signature stored = new Signature("ptxas", FailureKinds.ERROR, "near '_' (exit status 255)");
    String output = "ptxas k.ptx, line 3; fatal   : Parsing error near '.u3'";

    assertThat(opened(stored, output, Map.of("explanation", Map.of())).describe())
        .isEqualTo("ptxas: invalid PTX: Parsing error near '.u3'");
  }

  @Test
  void anEarlierSignatureDoesNotBecomeThatOfAnotherReason() {
    Signature stored =
        new Signature(
            "llvm-spirv", FailureKinds.INVALID_SPIRV, "AtomicOr: it needs one thing (OpAtomicOr)");
    String error = "error: line 1: Atomic%s: it needs %s thing\n  OpAtomic%1$s";

    assertThat(opened(stored, error.formatted("Or", "one"), Map.of()))
        .isEqualTo(today(error.formatted("And", "one")))
        .isNotEqualTo(today(error.formatted("And", "another")));
  }

  @Test
  void aCrashWhoseMessageWasCutFromTheOutputKeepsItsSignature() {
    Signature crash = today("Unexpected type\nUNREACHABLE executed at Foo.cpp:8!");

    assertThat(opened(crash, "a line\n[900 more lines]\nthe last line", Map.of())).isEqualTo(crash);
  }
}
