package reduce.commands.console;

/** Where lines of progress go. */
interface Screen {
  /** Prints a line that stays. The label may be empty. */
  void say(String label, String text);

  /**
   * Shows how far the work has come.
   *
   * @param waiting which slow call is under way; or empty
   */
  void show(Status status, String elapsed, String waiting);

  /** Takes away what was not meant to stay. */
  void close();
}
