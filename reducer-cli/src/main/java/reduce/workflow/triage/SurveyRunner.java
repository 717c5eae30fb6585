package reduce.workflow.triage;

import java.util.List;
import reduce.engine.Signature;
import reduce.oracles.UserError;
import reduce.oracles.failure.FailureKinds;
import reduce.workflow.Workflow;
import reduce.workflow.intake.InputEntry;
import reduce.workflow.intake.InputExtractor;
import reduce.workflow.reproducer.CheckResult;
import reduce.workflow.reproducer.InputChoice;
import reduce.workflow.stored.CheckStatus;
import reduce.workflow.stored.SurveyFile.InputRun;

/**
 * Runs the inputs of a file once.
 *
 * @param round which run of triage this is
 */
record SurveyRunner(Workflow workflow, TriageRequest request, int round) {
  private static final Signature NO_FAILURE = new Signature("", "", "");

  /**
   * What each input in a file shows.
   *
   * @param jobs how many of its calls may run at a time
   */
  List<InputRun> of(String file, String sha256, int jobs) throws InterruptedException {
    try (InputExtractor extractor =
        InputExtractor.of(workflow.host().pooled(jobs), workflow.kinds(), file)) {
      return extractor
          .host()
          .pool()
          .map(extractor.inputs(), input -> of(file, sha256, extractor, input));
    } catch (UserError error) {
      return List.of(unreadable(file, sha256, error));
    }
  }

  private InputRun of(String file, String sha256, InputExtractor extractor, InputEntry input)
      throws InterruptedException {
    CheckResult run = new InputChoice(extractor, request.firstRunSpec()).screen(input);
    Signature signature = run.signature().orElse(NO_FAILURE);
    // A compiler's ordinary error is no bug, unless the user asks for it.
    boolean isOrdinary =
        run.status() == CheckStatus.FAILS
            && request.spec().regex().isEmpty()
            && !FailureKinds.isBug(signature);
    return new InputRun(
        file,
        sha256,
        input.name().equals(file) ? "" : input.name(),
        input.file().toFile().length(),
        round,
        isOrdinary ? CheckStatus.FAILS_OTHERWISE : run.status(),
        run.remark(),
        run.command(),
        signature,
        "");
  }

  InputRun unreadable(String file, String sha256, UserError error) {
    return new InputRun(
        file, sha256, "", 0, round, CheckStatus.UNREADABLE, error.firstLine(), "", NO_FAILURE, "");
  }
}
