package reduce.workflow.check;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import reduce.engine.Signature;
import reduce.harness.ScenarioTestBase;
import reduce.oracles.host.Host;
import reduce.oracles.tools.PlugIns;
import reduce.workflow.request.Sizes;
import reduce.workflow.stored.Disclosure;
import reduce.workflow.stored.Ending;
import reduce.workflow.stored.Explanation;
import reduce.workflow.stored.Report;

/** A variable that names another build of a tool chooses that build's sibling tools too. */
class BuildSelectionTest extends ScenarioTestBase {
  private static Report.Result resultOf(String command) {
    Sizes size = new Sizes(1, 1, 1);
    return new Report.Result(
        "a.ll", "a.ll", command, "", "", new Signature("clspv", "error", ""), "", "", size, size);
  }

  private static final Report.Result ONE_PASS = resultOf("clspv-opt @@ && spirv-val out.spv");

  private void withFixedClspv(Consumer<BuildSelection> check) throws IOException {
    Map<String, String> environment = Map.of("CLSPV", given.script("fixed/clspv", "").toString());
    List<Report.Build> tools =
        Stream.of("clspv", "clspv-opt", "spirv-val")
            .map(name -> new Report.Build(name, name, "", "", "", ""))
            .toList();
    Report report =
        new Report(
            1,
            "k.cl",
            "",
            "",
            Ending.FINISHED,
            true,
            0,
            0,
            0,
            1,
            0,
            List.of(resultOf("clspv @@"), ONE_PASS),
            List.of(),
            new Explanation(),
            "",
            tools,
            List.of(),
            List.of(),
            List.of(),
            new Disclosure());
    try (Host host = Host.local(given.directory, environment, PlugIns::all)) {
      check.accept(new BuildSelection(host, report, Optional.empty()));
    }
  }

  @Test
  void aSiblingComesFromTheChosenBuildAndAnotherProjectsToolDoesNot() throws IOException {
    Path sibling = given.script("fixed/clspv-opt", "");
    given.script("fixed/spirv-val", "");

    withFixedClspv(
        builds -> {
          assertThat(builds.lackSiblingFor(ONE_PASS)).isFalse();
          assertThat(builds.forResult(ONE_PASS)).hasToString(sibling + " @@ && spirv-val out.spv");
        });
  }

  @Test
  void aResultIsNotRunWithTheInstalledToolIfTheChosenBuildLacksIt() throws IOException {
    withFixedClspv(builds -> assertThat(builds.lackSiblingFor(ONE_PASS)).isTrue());
  }
}
