package reduce.commands.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;

/** The standard streams, and what the terminal behind them can do. */
public final class Terminal {
  /** Standard output, for results. They are UTF-8 in any locale, as the files are. */
  public static final PrintStream OUT = open(FileDescriptor.out);

  /** Standard error, for progress and messages. */
  public static final PrintStream ERR = open(FileDescriptor.err);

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

  private static PrintStream open(FileDescriptor stream) {
    return new PrintStream(new FileOutputStream(stream), true, UTF_8);
  }
}
