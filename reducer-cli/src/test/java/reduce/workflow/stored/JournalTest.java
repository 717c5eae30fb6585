package reduce.workflow.stored;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import reduce.engine.Cache;
import reduce.engine.Signature;
import reduce.engine.Verdict;
import reduce.workflow.request.VerdictScope;

class JournalTest {
  private static final Verdict SAME = new Verdict.SameFailure();

  private Path file;

  @BeforeEach
  void nameTheFile(@TempDir Path directory) {
    file = directory.resolve("journal");
  }

  private Journal open() throws IOException {
    return Journal.lock(file).orElseThrow();
  }

  @Test
  void opensAStoredJournalOfVersionOne() throws IOException {
    Files.copy(JournalTest.class.getResourceAsStream("/stored/version-1/journal"), file);

    try (Journal journal = open()) {
      Cache verdicts = journal.verdicts("scope");
      assertThat(journal.belongsTo("0f3a")).isTrue();
      assertThat(journal.belongsTo("0f3b")).isFalse();
      assertThat(journal.measurements(".ll").fix("timeout", 9)).isEqualTo(2150);
      assertThat(verdicts.recall("aa")).contains(SAME);
      assertThat(verdicts.recall("bb")).contains(new Verdict.Passes());
      assertThat(verdicts.recall("cc"))
          .contains(
              new Verdict.OtherFailure(
                  new Signature(
                      "clspv", "UNREACHABLE", "Odd operand", "Foo.cpp:88", List.of("FooPass"))));
      assertThat(verdicts.recall("dd")).contains(new Verdict.TimedOut());
      assertThat(verdicts.recall("ee")).containsInstanceOf(Verdict.Invalid.class);
      assertThat(journal.verdicts("another scope").recall("aa")).isEmpty();
    }
  }

  @Test
  void anySignatureSurvives() throws IOException {
    Verdict odd =
        new Verdict.OtherFailure(new Signature("a b", "", "ü\n%", "", List.of("", "f g")));
    try (Journal journal = open()) {
      journal.claim("id");
      journal.verdicts("scope").remember("aa", odd);
    }

    try (Journal journal = open()) {
      assertThat(journal.verdicts("scope").recall("aa")).contains(odd);
    }
  }

  @Test
  void aTornLineCostsOnlyItself() throws IOException {
    try (Journal journal = open()) {
      journal.claim("id");
      journal.verdicts("scope").remember("aa", SAME);
    }
    Files.writeString(file, "0123/bb sa", StandardOpenOption.APPEND);
    try (Journal journal = open()) {
      journal.verdicts("scope").remember("cc", SAME);
    }

    try (Journal journal = open()) {
      assertThat(journal.verdicts("scope").recall("aa")).contains(SAME);
      assertThat(journal.verdicts("scope").recall("cc")).contains(SAME);
    }
  }

  @Test
  void anotherVersionIsAnotherReduction() throws IOException {
    Files.writeString(file, "reduce-journal 2 id\n");

    try (Journal journal = open()) {
      assertThat(journal.isBlank()).isFalse();
      assertThat(journal.belongsTo("id")).isFalse();
    }
  }

  @Test
  void isOpenOnceAtATime() throws IOException {
    try (Journal first = open()) {
      assertThat(Journal.lock(file)).isEmpty();
    }
    open().close();
  }

  @Test
  void theQuickVerdictsOfASignatureWithoutCallersAreTakenOver() throws IOException {
    try (Journal journal = open()) {
      journal.verdicts(scope(false, "FooPass")).remember("aa", SAME);
      journal.verdicts(scope(true, "FooPass")).remember("aa", SAME);

      assertThat(journal.verdicts(scope(false, "n::f", "n::g", "FooPass")).recall("aa"))
          .contains(SAME);
      assertThat(journal.verdicts(scope(false, "n::f", "n::g", "BarPass")).recall("aa")).isEmpty();
      assertThat(journal.verdicts(scope(true, "n::f", "n::g", "FooPass")).recall("aa")).isEmpty();
    }
  }

  private static VerdictScope scope(boolean isStrict, String... frames) {
    Signature signature = new Signature("tool", "assertion", "x", "Foo.cpp:8", List.of(frames));
    return new VerdictScope(
        List.of(signature.describe(), "" + isStrict), signature, "", 1, false, isStrict);
  }
}
