package reduce.commands.console;

import static java.util.stream.Collectors.joining;

import java.io.PrintStream;
import java.util.stream.Stream;
import reduce.workflow.prose.Printable;

/** Whole lines with no control codes, for a log or a pipe. */
record PlainScreen(PrintStream out) implements Screen {
  @Override
  public void say(String label, String text) {
    out.println(label.isEmpty() ? text : label + ": " + text);
  }

  @Override
  public void show(Status status, String elapsed, String waiting) {
    say(
        status.activity(),
        Stream.of(status.size(), status.calls(), elapsed, Printable.line(waiting))
            .filter(part -> !part.isEmpty())
            .collect(joining(", ")));
  }

  @Override
  public void close() {}
}
