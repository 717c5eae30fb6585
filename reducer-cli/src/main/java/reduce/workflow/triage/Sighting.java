package reduce.workflow.triage;

import reduce.engine.Signature;
import reduce.workflow.FirstRun;

/**
 * What the first run of one input showed.
 *
 * @param sha256 of the file
 * @param entry the input's name inside the file; empty if it is the whole file
 * @param round which run of triage first met it, counted from 1
 * @param command with {@code @@}; empty if nothing ran
 * @param signature {@link #NO_FAILURE} unless it fails
 */
public record Sighting(
    String file,
    String sha256,
    String entry,
    long bytes,
    int round,
    FirstRun.Kind kind,
    String remark,
    String command,
    Signature signature) {
  static final Signature NO_FAILURE = new Signature("", "", "");

  /** What to call the input. */
  String name() {
    return entry.isEmpty() ? file : entry.startsWith(file) ? entry : file + ": " + entry;
  }
}
