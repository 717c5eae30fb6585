package reduce.workflow.triage;

import java.nio.file.Path;
import java.util.List;
import reduce.engine.Signature;
import reduce.oracles.UserError;
import reduce.oracles.failure.FailureKinds;
import reduce.oracles.host.Host;
import reduce.oracles.judge.FailureSpec;
import reduce.workflow.Workflow;
import reduce.workflow.intake.InputEntry;
import reduce.workflow.intake.InputExtractor;
import reduce.workflow.reproducer.CheckResult;
import reduce.workflow.reproducer.Reproducer;
import reduce.workflow.reproducer.Screening;
import reduce.workflow.stored.CheckStatus;
import reduce.workflow.stored.SurveyFile.Hidden;
import reduce.workflow.stored.SurveyFile.InputRun;

/**
 * Runs the inputs of a file once.
 *
 * @param directory that of the triage
 * @param round which run of triage this is
 */
record SurveyRunner(Workflow workflow, Path directory, int round) {
  private static final Signature NO_FAILURE = new Signature("", "", "");

  /**
   * What each input in a file shows.
   *
   * @param jobs how many of its calls may run at a time
   * @param looksBehind whether to look for the failures that an input's first one hides
   */
  List<InputRun> of(TriageInput file, String sha256, int jobs, boolean looksBehind)
      throws InterruptedException {
    Host host = workflow.host().in(file.directory()).pooled(jobs);
    try (InputExtractor extractor = InputExtractor.of(host, workflow.kinds(), file.path())) {
      return host.pool()
          .map(extractor.inputs(), input -> of(file, sha256, extractor, input, looksBehind));
    } catch (UserError error) {
      return List.of(unreadable(file, sha256, error));
    }
  }

  private InputRun of(
      TriageInput file,
      String sha256,
      InputExtractor extractor,
      InputEntry input,
      boolean looksBehind)
      throws InterruptedException {
    String entry = input.name().equals(file.path()) ? "" : input.name();
    long bytes = input.file().toFile().length();
    Screening first;
    try {
      first = Reproducer.of(extractor, input, file.firstRunSpec()).screen();
    } catch (UserError error) {
      return runOf(file, sha256, entry, bytes, CheckResult.refused(error), new Hidden());
    }
    Hidden hidden =
        looksBehind && first.mayHideFailures()
            ? new PartSurvey(first, directory).run()
            : new Hidden();
    return runOf(file, sha256, entry, bytes, first.result(), hidden);
  }

  InputRun unreadable(TriageInput file, String sha256, UserError error) {
    return runOf(file, sha256, "", 0, CheckResult.refused(error), new Hidden());
  }

  private InputRun runOf(
      TriageInput file, String sha256, String entry, long bytes, CheckResult run, Hidden hidden) {
    return new InputRun(
        file.name(),
        sha256,
        entry,
        bytes,
        round,
        statusOf(run, file.spec()),
        run.remark(),
        run.command(),
        run.signature().orElse(NO_FAILURE),
        "",
        hidden,
        "");
  }

  /** A compiler's ordinary error is no bug, unless the user asks for it. */
  static CheckStatus statusOf(CheckResult run, FailureSpec spec) {
    boolean isOrdinary =
        run.status() == CheckStatus.FAILS
            && spec.regex().isEmpty()
            && run.signature().filter(FailureKinds::isBug).isEmpty();
    return isOrdinary ? CheckStatus.FAILS_OTHERWISE : run.status();
  }
}
