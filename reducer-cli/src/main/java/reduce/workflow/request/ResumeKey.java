package reduce.workflow.request;

import java.nio.file.Path;
import java.util.List;
import reduce.engine.Signature;
import reduce.oracles.judge.FailureSpec;
import reduce.shell.Command;

/**
 * What tells one reduction from another. A run goes on only in a directory with the same key.
 *
 * @param programs those that the commands run
 * @param text the input as its language prints it
 */
@SuppressWarnings("ArrayRecordComponent") // Too large to copy, and never changed.
public record ResumeKey(
    List<Path> programs,
    byte[] input,
    String text,
    Command command,
    FailureSpec spec,
    boolean keepCommand,
    Signature signature) {
  public ResumeKey with(String otherText, Signature otherSignature) {
    return new ResumeKey(programs, input, otherText, command, spec, keepCommand, otherSignature);
  }
}
