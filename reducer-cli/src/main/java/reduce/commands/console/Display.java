package reduce.commands.console;

import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;
import java.util.Timer;
import java.util.TimerTask;
import reduce.oracles.failure.Headline;
import reduce.oracles.host.Host;
import reduce.shell.Command;
import reduce.workflow.prose.Printable;
import reduce.workflow.prose.Words;
import reduce.workflow.request.Progress;
import reduce.workflow.request.RunningCalls;
import reduce.workflow.triage.TriageListener;

/**
 * Shows on standard error how the work goes. The work only updates the status, and a ticker shows
 * it until the display is closed, so no phase can be silent.
 */
public final class Display implements TriageListener, AutoCloseable {
  private static final Duration BETWEEN_FRAMES = Duration.ofMillis(100);
  private static final Duration BETWEEN_LINES = Duration.ofSeconds(2);

  /** A call that has lasted so long is named. */
  private static final Duration SLOW_CALL = Duration.ofSeconds(1);

  private enum Detail {
    WARNINGS,
    PROGRESS,
    EVERY_STEP
  }

  private final Screen screen;
  private final Detail detail;
  private final Instant started = Instant.now();
  private final Timer ticker = new Timer("display", true);
  private final RunningCalls calls = new RunningCalls();
  private final Set<String> warnings = new HashSet<>();
  private final TriageProgress lanes = new TriageProgress(this, this::update);
  private Sparkline sizes = new Sparkline(Sparkline.WIDE);
  private Status status = new Status("starting", "", "", "");
  private boolean isClosed;

  private Display(Screen screen, Detail detail) {
    this.screen = screen;
    this.detail = detail;
  }

  /** Live lines on a terminal, and a plain line now and then elsewhere. */
  public static Display forStandardError() {
    return Terminal.isLive()
        ? on(new LiveScreen(Terminal.ERR, Terminal.wantsColour()), BETWEEN_FRAMES)
        : on(new PlainScreen(Terminal.ERR), BETWEEN_LINES);
  }

  /** The same plain lines, and one more for each step. */
  public static Display everyStep() {
    return new Display(new PlainScreen(Terminal.ERR), Detail.EVERY_STEP).ticking(BETWEEN_LINES);
  }

  /** Nothing but warnings. */
  public static Display warningsOnly() {
    return new Display(new PlainScreen(Terminal.ERR), Detail.WARNINGS);
  }

  static Display on(Screen screen, Duration period) {
    return new Display(screen, Detail.PROGRESS).ticking(period);
  }

  private Display ticking(Duration period) {
    TimerTask tick =
        new TimerTask() {
          @Override
          public void run() {
            show();
          }
        };
    ticker.schedule(tick, period.toMillis(), period.toMillis());
    return this;
  }

  /** The same host, whose slow calls are named here. */
  public Host watch(Host host) {
    return calls.watch(host);
  }

  @Override
  public synchronized void phase(String activity) {
    update(new Status(activity, status.size(), status.plot(), status.calls()));
  }

  @Override
  public void found(Command command, Headline failure) {
    sizes = new Sparkline(Sparkline.WIDE);
    if (detail != Detail.WARNINGS) {
      screen.say("command", command.toString());
      screen.say("failure", Printable.line(failure.describe()));
    }
  }

  @Override
  public void note(String text) {
    if (detail != Detail.WARNINGS) {
      screen.say("", text);
    }
  }

  @Override
  public synchronized void warning(String text) {
    if (warnings.add(text)) {
      screen.say("warning", text);
    }
  }

  @Override
  public void progress(Progress progress) {
    sizes.add(progress.size().tokens());
    update(
        new Status(
            progress.pass(),
            Words.count(progress.size().lines(), "line"),
            sizes.draw(Terminal.hasBlockCharacters()),
            Words.count(progress.calls(), "call")));
  }

  @Override
  public void surveyed(int done, int total) {
    update(
        new Status("first runs", Words.number(done) + " of " + Words.count(total, "file"), "", ""));
  }

  @Override
  public Lane reducing(String input, int total) {
    return lanes.open(input, total);
  }

  @Override
  public synchronized void close() {
    ticker.cancel();
    isClosed = true;
    screen.close();
  }

  private synchronized void update(Status latest) {
    status = latest;
    if (detail == Detail.EVERY_STEP) {
      show();
    }
  }

  private synchronized void show() {
    if (!isClosed) {
      String waiting =
          calls
              .oldest()
              .filter(call -> call.age().compareTo(SLOW_CALL) >= 0)
              .map(call -> "waiting " + Words.time(call.age()) + " for " + call.programs())
              .orElse("");
      screen.show(status, Words.time(Duration.between(started, Instant.now())), waiting);
    }
  }
}
