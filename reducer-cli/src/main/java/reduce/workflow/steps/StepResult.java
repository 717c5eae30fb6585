package reduce.workflow.steps;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import reduce.oracles.ByteText;
import reduce.shell.Command;
import reduce.workflow.kinds.InputKind;
import reduce.workflow.problem.Evidence;
import reduce.workflow.problem.Problem;
import reduce.workflow.stored.Sizes;

/**
 * The result of one problem of the chain.
 *
 * @param pass the one that its command runs alone; or empty
 * @param problem as it was last confirmed. If the run was stopped, the text has come further
 * @param binary the text in its kind's binary form, if that could be made
 * @param patience how long a run must last to show a hang that has been confirmed
 */
public record StepResult(
    ResultNames names,
    String pass,
    Problem problem,
    String text,
    Optional<byte[]> binary,
    Evidence evidence,
    Sizes before,
    Sizes after,
    Duration patience) {
  /** Its language. */
  public InputKind kind() {
    return problem.setup().input().kind();
  }

  /** The command that fails on it. */
  public Command command() {
    return problem.command();
  }

  /** Its files, by their names. */
  public Map<String, byte[]> files() {
    Map<String, byte[]> files = new LinkedHashMap<>();
    files.put(names.text(), ByteText.of(text));
    binary.ifPresent(bytes -> files.put(binaryFile(), bytes));
    return files;
  }

  /** The one of its files that stands for {@code @@}. */
  public String toolInput() {
    return problem.form().isBinary() ? binaryFile() : names.text();
  }

  private String binaryFile() {
    return names.file(kind().binaryForm().orElseThrow().suffix());
  }
}
