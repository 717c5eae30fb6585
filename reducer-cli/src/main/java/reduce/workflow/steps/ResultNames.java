package reduce.workflow.steps;

import java.util.List;
import reduce.workflow.kinds.Input;

/**
 * The names of a link's files, which follow from its place in the chain.
 *
 * @param tag tells its files from an earlier link's of the same suffix; empty if there is none
 * @param suffix that of its text
 */
public record ResultNames(String tag, String suffix, String script) {
  /** The place of a link that comes after some others. */
  public static ResultNames after(List<ResultNames> earlier, Input input) {
    String suffix = input.resultSuffix();
    String number = "-" + (earlier.size() + 1);
    boolean isTaken = earlier.stream().anyMatch(names -> names.suffix.equals(suffix));
    String script = earlier.isEmpty() ? "" : isTaken ? number : "-" + input.kind().name();
    return new ResultNames(isTaken ? number : "", suffix, "repro" + script + ".sh");
  }

  /** Whether a file of a bundle is some link's result. */
  public static boolean isResult(String name) {
    return name.startsWith("reduced");
  }

  /** The file with the result's text. */
  public String text() {
    return file(suffix);
  }

  /** The file with the result in some form. */
  public String file(String ending) {
    return "reduced" + tag + ending;
  }

  /** The file with the regression test. */
  public String test() {
    return "regression" + key();
  }

  /** Ends the names of its measurements in the journal. */
  public String key() {
    return tag + suffix;
  }
}
