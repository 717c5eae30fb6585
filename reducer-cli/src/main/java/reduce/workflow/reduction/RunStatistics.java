package reduce.workflow.reduction;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import reduce.engine.Answer;
import reduce.engine.Signature;
import reduce.oracles.failure.Headline;
import reduce.oracles.judge.BugIdentity;
import reduce.oracles.judge.CallCounter;
import reduce.shell.Command;
import reduce.workflow.reproducer.Reproduction;
import reduce.workflow.request.Listener;
import reduce.workflow.request.Progress;
import reduce.workflow.request.Sizes;
import reduce.workflow.stored.Report;

/** Counts what the searches of a reduction do, and tells the listener. */
public final class RunStatistics implements Listener {
  /**
   * The smallest text that showed a failure other than the one being reduced.
   *
   * @param isInInput whether the user's input has it too, and not only a candidate
   */
  public record OtherBug(Signature signature, String text, Reproduction base, boolean isInInput) {}

  private final Listener listener;
  private final CallCounter counter;
  private final long started = System.nanoTime();
  private final Map<String, Report.PassCost> passes = new LinkedHashMap<>();
  private final List<OtherBug> otherBugs = new ArrayList<>();
  private final Set<String> warnings = new LinkedHashSet<>();
  private int verdicts;

  public RunStatistics(Listener listener, CallCounter counter) {
    this.listener = listener;
    this.counter = counter;
  }

  void answered(Answer answer, long tokensRemoved, Sizes best) {
    verdicts++;
    Report.PassCost cost = passes.getOrDefault(answer.pass(), new Report.PassCost("", 0, 0, 0, 0));
    long millis =
        Math.round(1000 * cost.seconds()) + answer.time().orElse(Duration.ZERO).toMillis();
    passes.put(
        answer.pass(),
        new Report.PassCost(
            answer.pass(),
            cost.calls() + (answer.time().isPresent() ? 1 : 0),
            cost.accepted() + (answer.accepted() ? 1 : 0),
            cost.tokensRemoved() + tokensRemoved,
            millis / 1000.0));
    listener.progress(new Progress(answer.pass(), best, calls(), elapsed()));
  }

  /** Keeps a text, unless a smaller one shows the same bug. */
  public synchronized void met(OtherBug bug) {
    OtherBug kept =
        otherBugs.stream()
            .filter(other -> BugIdentity.SAME_BUILD.isSame(other.signature(), bug.signature()))
            .findFirst()
            .orElse(bug);
    OtherBug smaller = kept.text().length() > bug.text().length() ? bug : kept;
    otherBugs.remove(kept);
    otherBugs.add(
        new OtherBug(
            smaller.signature(),
            smaller.text(),
            smaller.base(),
            kept.isInInput() || bug.isInInput()));
  }

  int verdicts() {
    return verdicts;
  }

  @Override
  public void phase(String activity) {
    listener.phase(activity);
  }

  @Override
  public void found(Command command, Headline failure) {
    listener.found(command, failure);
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

  public Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - started);
  }

  public int calls() {
    return counter.calls();
  }

  /** What each pass cost, and what it brought. */
  public List<Report.PassCost> passes() {
    return List.copyOf(passes.values());
  }

  /** Those of the input first, in an order that does not depend on timing. */
  public synchronized List<OtherBug> otherBugs() {
    return otherBugs.stream()
        .sorted(
            Comparator.comparing((OtherBug bug) -> !bug.isInInput())
                .thenComparing(bug -> bug.signature().describe()))
        .toList();
  }

  /** What lowers the worth of the result. */
  public List<String> warnings() {
    return List.copyOf(warnings);
  }
}
