package reduce.workflow.triage;

import org.junit.jupiter.api.Tag;

/** The triage of a test run at full size: 200 files, with every option at its default. */
@Tag("corpus")
class CorpusTriageTest extends TriageOfATestRunTest {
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
