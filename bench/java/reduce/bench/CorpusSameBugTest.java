package reduce.bench;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import reduce.harness.ScenarioTestBase;
import reduce.harness.Shell;

/** Two bugs of clspv that end at the same line are not confused on the way down. */
@Tag("corpus")
class CorpusSameBugTest extends ScenarioTestBase {
  @ParameterizedTest
  @CsvSource({
    "clspv-ir-bitcast-flags, ReplacePointerBitcastPass",
    "clspv-ir-bitcast-offset, SimplifyPointerBitcastPass"
  })
  void aSharedUnreachableKeepsItsPass(String name, String pass) throws Exception {
    new Shell(given.directory).assumeClspv();
    given.useCase(name);
    given.jobs = 2;
    given.reduceIn("out");
    given.input = given.directory.resolve("out/reduced.bc");

    assertThat(given.check().signature().orElseThrow().frames())
        .endsWith(pass)
        .anyMatch(frame -> frame.startsWith("clspv::" + pass + "::"));
  }
}
