package reduce.harness;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a directory of its own, which starts with a module that has two bugs. */
public abstract class ScenarioTestBase {
  protected Scenario given;

  @BeforeEach
  void openScenario(@TempDir Path directory) throws IOException {
    given = new Scenario(directory);
    given.useInput("a.ll", Scenario.TWO_BUGS);
    given.command = Scenario.TRANSLATE;
  }

  @AfterEach
  void closeScenario() {
    given.close();
  }
}
