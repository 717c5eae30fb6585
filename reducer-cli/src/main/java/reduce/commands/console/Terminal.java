package reduce.commands.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import reduce.workflow.prose.Printable;

/** The standard streams, and what the terminal behind them can do. */
public final class Terminal {
  /** Standard output, for results. They are UTF-8 in any locale, as the files are. */
  public static final PrintStream OUT =
      new SpellingStream(new FileOutputStream(FileDescriptor.out));

  /** Standard error, for progress and messages. */
  public static final PrintStream ERR =
      new SpellingStream(new FileOutputStream(FileDescriptor.err));

  private Terminal() {}

  /**
   * Whether standard error is a terminal that moves its cursor. Java asks only of the other two.
   */
  static boolean isLive() {
    try {
      String device = Path.of("/dev/stderr").toRealPath().toString();
      return device.matches("/dev/(?:pts/|tty).*")
          && !System.getenv().getOrDefault("TERM", "dumb").equals("dumb");
    } catch (IOException e) {
      return false; // A pipe has no path.
    }
  }

  static boolean wantsColour() {
    return System.getenv().getOrDefault("NO_COLOR", "").isEmpty();
  }

  static boolean hasBlockCharacters() {
    return System.getProperty("native.encoding", "").equals("UTF-8");
  }

  /** Spells out the control characters of any text. Only what is written as bytes stays raw. */
  static final class SpellingStream extends PrintStream {
    SpellingStream(OutputStream out) {
      super(out, true, UTF_8);
    }

    @Override
    public void print(@Nullable String text) {
      super.print(Printable.lines(String.valueOf(text)));
    }

    @Override
    public void print(@Nullable Object value) {
      print(String.valueOf(value));
    }
  }
}
