package reduce.commands.console;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import reduce.oracles.failure.Headline;
import reduce.shell.Command;
import reduce.workflow.prose.Printable;
import reduce.workflow.prose.Words;
import reduce.workflow.request.Listener;
import reduce.workflow.request.Progress;
import reduce.workflow.triage.TriageListener;

/**
 * The reductions of a triage. Each has one line while it lasts, and names itself when it speaks.
 */
final class TriageProgress {
  private final Listener display;
  private final Consumer<Status> screen;
  private final List<Lane> running = new ArrayList<>();
  private int total;
  private int started;
  private long calls;

  TriageProgress(Listener display, Consumer<Status> screen) {
    this.display = display;
    this.screen = screen;
  }

  synchronized TriageListener.Lane open(String input, int reductions) {
    total = reductions;
    Lane lane = new Lane(Printable.line(input));
    running.add(lane);
    display.note("reducing " + lane.input + " (" + ++started + " of " + total + ")");
    show();
    return lane;
  }

  private void show() {
    screen.accept(
        new Status(
            "reducing",
            (started - running.size()) + " of " + total + " done",
            "",
            Words.count(calls, "call"),
            running.stream().map(lane -> lane.status).toList()));
  }

  private final class Lane implements TriageListener.Lane {
    private final String input;
    private final Sparkline sizes = new Sparkline(Sparkline.NARROW);
    private Status status;
    private int ownCalls;

    Lane(String input) {
      this.input = input;
      this.status = new Status(input, "starting", "", "");
    }

    @Override
    public void found(Command command, Headline failure) {
      note(Printable.line(failure.describe()));
    }

    @Override
    public void note(String message) {
      display.note(input + ": " + message);
    }

    @Override
    public void warning(String message) {
      display.warning(input + ": " + message);
    }

    @Override
    public void progress(Progress progress) {
      synchronized (TriageProgress.this) {
        calls += progress.calls() - ownCalls;
        ownCalls = progress.calls();
        sizes.add(progress.size().tokens());
        status =
            new Status(
                input,
                Words.count(progress.size().lines(), "line"),
                sizes.draw(Terminal.hasBlockCharacters()),
                "");
        show();
      }
    }

    @Override
    public void close() {
      synchronized (TriageProgress.this) {
        running.remove(this);
        show();
      }
    }
  }
}
