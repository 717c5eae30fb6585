package reduce.commands.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.PrintStream;
import java.util.List;
import reduce.workflow.prose.Printable;
import reduce.workflow.prose.Words;

/**
 * A few lines that are redrawn in place, below those that stay. They fit 40 columns, and are drawn
 * with wrapping off, so no width can make them scroll. Each write leaves the terminal's modes as it
 * found them: there is nothing to restore after Ctrl-C, or even after {@code kill -9}.
 */
final class LiveScreen implements Screen {
  private static final int MOST_LANES = 8;
  private static final int NAME_WIDTH = 14;
  private static final int WIDTH = 39;
  private static final String WRAP_OFF = "\033[?7l";
  private static final String WRAP_ON = "\033[?7h";
  private static final String BOLD = "1";
  private static final String GREEN = "32";

  private final PrintStream out;
  private final boolean hasColour;
  private String live = "";
  private long linesDrawn;

  LiveScreen(PrintStream out, boolean hasColour) {
    this.out = out;
    this.hasColour = hasColour;
  }

  @Override
  public void say(String label, String text) {
    redraw((label.isEmpty() ? "" : paint(BOLD, label + ": ")) + Printable.lines(text) + "\n");
  }

  @Override
  public synchronized void show(Status status, String elapsed, String waiting) {
    live =
        paint(BOLD, clipped(status.activity()))
            + "\n"
            + lanes(status.lanes())
            + (status.plot().isEmpty() ? "" : paint(GREEN, status.plot()) + " ")
            + (status.size().isEmpty() ? "" : status.size() + "\n")
            + (status.calls().isEmpty() ? "" : status.calls() + ", ")
            + elapsed
            + "\n"
            + (waiting.isEmpty() ? "" : clipped(waiting) + "\n");
    redraw("");
  }

  @Override
  public synchronized void close() {
    live = "";
    redraw("");
  }

  private synchronized void redraw(String lasting) {
    String erase = linesDrawn == 0 ? "" : "\r\033[" + linesDrawn + "A\033[J";
    String unwrapped = live.isEmpty() ? "" : WRAP_OFF + live + WRAP_ON;
    out.writeBytes((erase + lasting + unwrapped).getBytes(UTF_8));
    linesDrawn = live.lines().count();
  }

  private static String clipped(String line) {
    return Words.clip(Printable.line(line), WIDTH);
  }

  private String lanes(List<Status> lanes) {
    int more = lanes.size() - MOST_LANES;
    return lanes.stream().limit(MOST_LANES).map(this::lane).collect(joining())
        + (more > 0 ? "and " + more + " more\n" : "");
  }

  /** Of a long path, the end tells most. */
  private String lane(Status lane) {
    String name = lane.activity();
    int excess = name.length() - NAME_WIDTH;
    return (excess > 0 ? "..." + name.substring(excess + 3) : name + " ".repeat(-excess))
        + " "
        + paint(GREEN, lane.plot())
        + " ".repeat(1 + Sparkline.NARROW - lane.plot().length())
        + lane.size()
        + "\n";
  }

  private String paint(String style, String text) {
    return hasColour ? "\033[" + style + "m" + text + "\033[0m" : text;
  }
}
