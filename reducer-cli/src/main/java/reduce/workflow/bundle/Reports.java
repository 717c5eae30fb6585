package reduce.workflow.bundle;

import java.time.Duration;
import java.util.List;
import reduce.oracles.judge.Failure;
import reduce.oracles.judge.Regex;
import reduce.shell.Command;
import reduce.workflow.chain.Outcome;
import reduce.workflow.explain.Analysis;
import reduce.workflow.files.FileNames;
import reduce.workflow.reduction.RunStatistics;
import reduce.workflow.reduction.StepResult;
import reduce.workflow.stored.Disclosure;
import reduce.workflow.stored.Report;

/** Fills in the records of a report. */
final class Reports {
  private Reports() {}

  static Report.Result resultOf(
      StepResult step, String toolInput, Command command, String atFault) {
    return new Report.Result(
        step.names().text(),
        toolInput,
        command.toString(),
        step.pass(),
        step.confirmed().failure().decidingRegex().map(Regex::toString).orElse(""),
        step.evidence().signature(),
        step.evidence().output(),
        atFault,
        step.before(),
        step.after());
  }

  /**
   * A report without what is private: the input's name, the other bugs and what the user is told.
   */
  static Report of(
      Outcome outcome,
      Lead lead,
      List<Report.Result> results,
      boolean confirmed,
      Failure failure,
      Analysis analysis,
      String passesOn,
      List<Report.Build> tools) {
    RunStatistics statistics = outcome.statistics();
    return new Report(
        Report.VERSION,
        "input" + FileNames.suffix(outcome.searched().toolInput()),
        lead.headline().describe(),
        lead.stack(),
        outcome.ending(),
        confirmed,
        statistics.calls(),
        seconds(statistics.elapsed()),
        seconds(failure.limits().time()),
        failure.rate().onInput(),
        failure.rate().onEmptyInput(),
        results,
        analysis.blamedPass().stream().toList(),
        analysis.explanation(),
        passesOn,
        tools,
        statistics.passes(),
        List.of(),
        List.of(),
        new Disclosure());
  }

  private static double seconds(Duration time) {
    return time.toMillis() / 1000.0;
  }
}
