package reduce.commands.console;

import java.util.List;

/**
 * How far the work has come. Parts that do not apply are empty.
 *
 * @param lanes the reductions that are under way side by side, each with its input as the activity
 */
record Status(String activity, String size, String plot, String calls, List<Status> lanes) {
  Status(String activity, String size, String plot, String calls) {
    this(activity, size, plot, calls, List.of());
  }
}
