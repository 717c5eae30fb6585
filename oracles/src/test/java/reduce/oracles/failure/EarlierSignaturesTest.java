package reduce.oracles.failure;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import reduce.engine.Signature;

/** A stored signature still finds its failure, and no other. */
class EarlierSignaturesTest {
  private record Recorded(String name, Signature stored, Signature now) {
    static Recorded parse(String text) {
      String[] parts = text.strip().split("\n--> ", 2);
      String[] nameAndOutput = parts[0].split("\n", 2);
      String[] fields = parts[1].split("\\|", -1);
      List<String> frames = fields[3].isEmpty() ? List.of() : List.of(fields[3].split(",", -1));
      Signature now = Failures.signature(nameAndOutput[1]);
      return new Recorded(
          nameAndOutput[0],
          new Signature(now.tool(), fields[0], fields[1], fields[2], frames),
          now);
    }
  }

  private static List<Recorded> recorded() throws IOException {
    try (var file = EarlierSignaturesTest.class.getResourceAsStream("earlier-signatures.txt")) {
      String[] cases = new String(file.readAllBytes(), UTF_8).split("\n=== ", -1);
      return Stream.of(cases).skip(1).map(Recorded::parse).toList();
    }
  }

  static Stream<Named<Recorded>> cases() throws IOException {
    return recorded().stream().map(each -> Named.of(each.name(), each));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("cases")
  void anEarlierSignatureContinues(Recorded failure) {
    assertThat(failure.stored()).isNotEqualTo(failure.now());
    assertThat(Diagnosis.continues(failure.stored(), failure.now()))
        .as("%s as %s", failure.stored(), failure.now())
        .isTrue();
  }

  @Test
  void aPresentSignatureContinuesOnlyAsWhatItResembles() {
    List<Signature> present =
        Stream.of(TranslatorShapesTest.all(), ValidatorShapesTest.all(), CompilerShapesTest.all())
            .flatMap(shapes -> shapes)
            .map(shape -> Failures.signature((String) ((Named<?>) shape.get()[0]).getPayload()))
            .toList();

    for (Signature stored : present) {
      assertThat(present)
          .filteredOn(now -> Diagnosis.continues(stored, now))
          .isNotEmpty()
          .allMatch(stored::resembles, stored.describe());
    }
  }

  @Test
  void anEarlierSignatureDoesNotContinueAsAnotherReason() {
    Signature stored =
        new Signature(
            "spirv-val", FailureKinds.INVALID_SPIRV, "AtomicOr: it needs one thing (OpAtomicOr)");
    String error = "error: line 1: AtomicAnd: it needs %s thing\n  OpAtomicAnd";

    assertThat(Diagnosis.continues(stored, Failures.signature(error.formatted("one")))).isTrue();
    assertThat(Diagnosis.continues(stored, Failures.signature(error.formatted("another"))))
        .isFalse();
  }

  @Test
  void aCrashDoesNotContinueAsARejectionInTheSameWords() {
    Signature crash = Failures.signature("Unexpected type\nUNREACHABLE executed at Foo.cpp:8!");

    assertThat(Diagnosis.continues(crash, Failures.signature("a.ll:1:1: error: expected type")))
        .isFalse();
  }
}
