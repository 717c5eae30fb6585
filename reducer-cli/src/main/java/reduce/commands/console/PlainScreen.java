package reduce.commands.console;

import static java.util.stream.Collectors.joining;

import java.io.PrintStream;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.Stream;
import reduce.workflow.prose.Words;

/** Whole lines with no control codes, for a log or a pipe. */
final class PlainScreen implements Screen {
  private final PrintStream out;
  private final Duration betweenLines;
  private final Instant started = Instant.now();
  private Instant nextLine = Instant.MIN;

  PlainScreen(PrintStream out, Duration betweenLines) {
    this.out = out;
    this.betweenLines = betweenLines;
  }

  @Override
  public void say(String label, String text) {
    out.println(label.isEmpty() ? text : label + ": " + text);
  }

  @Override
  public synchronized void show(Status status) {
    Instant now = Instant.now();
    if (!now.isBefore(nextLine)) {
      nextLine = now.plus(betweenLines);
      String time = Words.time(Duration.between(started, now));
      say(
          status.activity(),
          Stream.of(status.size(), status.calls(), time)
              .filter(part -> !part.isEmpty())
              .collect(joining(", ")));
    }
  }

  @Override
  public void close() {}
}
