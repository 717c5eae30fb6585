package reduce.commands.console;

/** Where lines of progress go. */
interface Screen {
  /** Prints a line that stays. The label may be empty. */
  void say(String label, String text);

  /** Shows how far the work has come. */
  void show(Status status);

  /** Takes away what was not meant to stay. */
  void close();
}
