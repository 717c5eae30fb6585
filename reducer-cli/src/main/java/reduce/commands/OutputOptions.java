package reduce.commands;

import picocli.CommandLine.Option;
import reduce.commands.console.Display;

/** The options that say how much to print, and in what form. */
final class OutputOptions {
  @Option(
      names = {"-q", "--quiet"},
      description = "Print no progress, and of the result only its path.")
  boolean quiet;

  @Option(
      names = {"-v", "--verbose"},
      description = "Print every step, and the log.")
  boolean verbose;

  @Option(names = "--json", description = "Print the result as JSON.")
  boolean json;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Print this help.")
  boolean help;

  /** Starts the log if it is asked for. That must come before any work. */
  void startLog() {
    if (verbose) {
      Logging.toStandardError();
    }
  }

  /** Starts the log, and gives what shows progress on standard error. */
  Display open() {
    startLog();
    if (verbose) {
      return Display.everyStep();
    }
    return quiet ? Display.warningsOnly() : Display.forStandardError();
  }
}
