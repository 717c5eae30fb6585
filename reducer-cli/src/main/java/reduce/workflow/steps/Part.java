package reduce.workflow.steps;

import java.util.List;
import reduce.engine.Cache;
import reduce.shell.Command;
import reduce.shell.CommandLanguage;
import reduce.workflow.kinds.Document;
import reduce.workflow.problem.Problem;
import reduce.workflow.stored.Journal;

/** What a search shrinks, while the rest of its problem holds still. */
enum Part {
  INPUT,
  COMMAND;

  Document<?> of(Problem problem) {
    return this == INPUT
        ? problem.document()
        : Document.of(new CommandLanguage(), problem.command());
  }

  Problem replace(Problem problem, Document<?> part) {
    return this == INPUT
        ? problem.about(part, problem.command())
        : problem.about(problem.document(), Command.parse(part.text()));
  }

  Problem.Judgement judge(Problem problem, String candidate) throws InterruptedException {
    return this == INPUT
        ? problem.judge(problem.command(), candidate)
        : problem.judge(Command.parse(candidate), problem.document().text());
  }

  /** The verdicts on a problem's candidates for this part. */
  Cache verdicts(Problem problem, Journal journal) {
    String rest =
        this == INPUT ? problem.command().toString() : Cache.digest(problem.document().text());
    // The first release had this scope for its quick verdicts. Its strict ones lack their
    // conditions.
    String former =
        (this == INPUT && problem.form().isTrusted() ? "trusted-quick" : "quick")
            + problem.repeats()
            + rest;
    return journal.verdicts(
        problem.fingerprint() + rest, problem.isStrict() ? List.of() : List.of(former));
  }
}
