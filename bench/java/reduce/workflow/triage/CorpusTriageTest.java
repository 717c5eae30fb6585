package reduce.workflow.triage;

import java.util.List;
import org.junit.jupiter.api.Tag;

/** The triage of a test run at full size: 200 files, with every option at its default. */
@Tag("corpus")
class CorpusTriageTest extends TriageOfATestRunTest {
  @Override
  List<String> bugs() {
    return List.of("bitwidth", "loopexits", "opaque", "recdbg", "undefid");
  }

  @Override
  List<String> bugsWithALargeInput() {
    return List.of("opaque", "undefid", "recdbg");
  }

  @Override
  int inputsPerBug() {
    return 30;
  }

  @Override
  int passingInputs() {
    return 37;
  }

  @Override
  String options() {
    return "";
  }
}
