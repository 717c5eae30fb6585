package reduce.workflow.chain;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a directory of its own, which starts with a module that has two bugs. */
abstract class InDirectory {
  Setting given;

  @BeforeEach
  void makeSetting(@TempDir Path directory) throws IOException {
    given = new Setting(directory);
    given.useInput("a.ll", Setting.TWO_BUGS);
    given.command = Setting.TRANSLATE;
  }

  @AfterEach
  void closeSetting() {
    given.host().close();
  }
}
