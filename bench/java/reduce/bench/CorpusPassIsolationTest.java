package reduce.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import reduce.harness.ScenarioTestBase;
import reduce.workflow.stored.Report;

/** A crash of an optimiser on a whole module is followed down to one pass. */
@Tag("corpus")
class CorpusPassIsolationTest extends ScenarioTestBase {
  @ParameterizedTest
  @CsvSource({
    "pass-opt14-vectorize, 'opt-14 -passes=loop-vectorize '",
    "pass-spirv-opt-adce, spirv-opt --eliminate-dead-code-aggressive reduced-2.spv"
  })
  void anOptimisationLevelHandsOverToOnePass(String name, String command) throws Exception {
    given.useCase(name);
    given.keepCommand = false;

    List<Report.Result> results = given.checkedBundle().report().results();

    assertThat(results.get(results.size() - 1).commandLine()).startsWith(command);
  }
}
