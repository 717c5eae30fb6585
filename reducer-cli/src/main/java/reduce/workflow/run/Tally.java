package reduce.workflow.run;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import reduce.command.Command;
import reduce.engine.Answer;
import reduce.engine.Signature;
import reduce.oracles.process.Runner;
import reduce.oracles.tools.ToolInfo;

/** Counts what the searches of a reduction do, and tells the listener. */
final class Tally implements Listener {
  private final Listener listener;
  private final long started = System.nanoTime();
  private final List<Runner> runners = new ArrayList<>();
  private final Map<String, PassFigures> passes = new LinkedHashMap<>();
  private final List<OtherBug> otherBugs = new ArrayList<>();
  private final Set<String> warnings = new LinkedHashSet<>();

  Tally(Listener listener) {
    this.listener = listener;
  }

  void countCallsOf(Runner runner) {
    runners.add(runner);
  }

  /**
   * Takes in a verdict.
   *
   * @param best the size of the input after it
   */
  void answered(Answer answer, long tokensRemoved, Sizes best) {
    PassFigures figures =
        new PassFigures(
            answer.pass(),
            answer.time().isPresent() ? 1 : 0,
            answer.accepted() ? 1 : 0,
            tokensRemoved,
            answer.time().orElse(Duration.ZERO));
    passes.merge(answer.pass(), figures, PassFigures::plus);
    listener.progress(new Progress(answer.pass(), best, calls(), elapsed()));
  }

  /** Keeps a candidate, unless a smaller one shows the same bug. */
  void met(OtherBug bug) {
    otherBugs.removeIf(
        kept ->
            kept.signature().matches(bug.signature())
                && kept.text().length() > bug.text().length());
    if (otherBugs.stream().noneMatch(kept -> kept.signature().matches(bug.signature()))) {
      otherBugs.add(bug);
    }
  }

  @Override
  public void found(Command command, Signature signature) {
    listener.found(command, signature);
  }

  @Override
  public void note(String message) {
    listener.note(message);
  }

  @Override
  public void warning(String message) {
    if (warnings.add(message)) {
      listener.warning(message);
    }
  }

  Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - started);
  }

  Outcome outcome(
      List<Result> results, Ending ending, List<ToolInfo> tools, double rate, Duration timeout) {
    return new Outcome(
        results,
        ending,
        tools,
        List.copyOf(otherBugs),
        List.copyOf(passes.values()),
        calls(),
        elapsed(),
        rate,
        timeout,
        List.copyOf(warnings));
  }

  private int calls() {
    return runners.stream().mapToInt(Runner::calls).sum();
  }
}
