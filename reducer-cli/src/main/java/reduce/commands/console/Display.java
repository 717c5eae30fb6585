package reduce.commands.console;

import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import reduce.engine.Signature;
import reduce.shell.Command;
import reduce.workflow.prose.Words;
import reduce.workflow.request.Progress;
import reduce.workflow.triage.TriageListener;

/** Shows on standard error how the work goes. */
public final class Display implements TriageListener, AutoCloseable {
  private final Screen screen;
  private final boolean isTalkative;
  private final Set<String> warnings = new HashSet<>();
  private final TriageProgress lanes = new TriageProgress(this, this::show);
  private Sparkline sizes = new Sparkline(Sparkline.WIDE);

  private Display(Screen screen, boolean isTalkative) {
    this.screen = screen;
    this.isTalkative = isTalkative;
  }

  /** Live lines on a terminal, and a plain line now and then elsewhere. */
  public static Display forStandardError() {
    return new Display(
        Terminal.isLive()
            ? new LiveScreen(Terminal.ERR, Terminal.wantsColour())
            : new PlainScreen(Terminal.ERR, Duration.ofSeconds(2)),
        true);
  }

  /** A plain line for each step. */
  public static Display everyStep() {
    return new Display(new PlainScreen(Terminal.ERR, Duration.ZERO), true);
  }

  /** Nothing but warnings. */
  public static Display warningsOnly() {
    return new Display(new PlainScreen(Terminal.ERR, Duration.ZERO), false);
  }

  @Override
  public void found(Command command, Signature signature) {
    sizes = new Sparkline(Sparkline.WIDE);
    if (isTalkative) {
      screen.say("command", command.toString());
      screen.say("failure", signature.describe());
    }
  }

  @Override
  public void note(String text) {
    if (isTalkative) {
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
    show(
        new Status(
            progress.pass(),
            Words.count(progress.size().lines(), "line"),
            sizes.draw(Terminal.hasBlockCharacters()),
            Words.count(progress.calls(), "call")));
  }

  @Override
  public void surveyed(int done, int total) {
    show(
        new Status("first runs", Words.number(done) + " of " + Words.count(total, "file"), "", ""));
  }

  @Override
  public Lane reducing(String input, int total) {
    return lanes.open(input, total);
  }

  @Override
  public void close() {
    screen.close();
  }

  private void show(Status status) {
    if (isTalkative) {
      screen.show(status);
    }
  }
}
