package reduce.workflow.triage;

import static org.assertj.core.api.Assertions.assertThat;
import static reduce.workflow.triage.TriageScenario.asserts;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import reduce.harness.Shell;

/** Bundles that leave the index stay on disk, since the user may have written in them. */
class SetAsideTest {
  @Test
  void ofTwoBundlesOfOneGroupNeitherIsLost(@TempDir Path directory) throws Exception {
    try (TriageScenario given = new TriageScenario(directory)) {
      given.build(asserts("alpha", "isLegal", 10));
      given.input("a.txt", "alpha");
      String bundle = given.triage("out", null).bugs().get(0).bundle();
      Shell user = new Shell(directory);
      user.ok("mkdir -p out/.set-aside && cp -R out/*.repro out/.set-aside/");
      Files.writeString(directory.resolve("out/" + bundle + "/notes"), "listed\n");
      Files.writeString(directory.resolve("out/.set-aside/" + bundle + "/notes"), "set aside\n");

      assertThat(given.triage("out", null).bugs()).hasSize(1);

      assertThat(user.ok("find out -name notes -exec cat {} +").lines())
          .containsExactlyInAnyOrder("listed", "set aside");
    }
  }
}
