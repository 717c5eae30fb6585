package reduce.workflow.anonymise;

import java.util.List;
import reduce.oracles.process.TestFile;
import reduce.workflow.kinds.TestSetup;
import reduce.workflow.reduction.StepResult;

/**
 * A test case that holds only what its failure was shown to need. Nothing else can be published.
 *
 * @param files those that the command reads besides the input
 * @param scripts the user's own, which are published as they are
 * @param unreduced the names of files that the failure needs, and that could not be reduced
 * @param words those of the user's without which the failure does not show
 */
public record ReducedCase(
    StepResult step,
    List<ReducedFile> files,
    List<TestFile> scripts,
    List<String> unreduced,
    List<String> words) {
  /** The bundle's directory for the files and scripts. The command runs as if in there. */
  public static final String FILES = "files";

  public TestSetup setup() {
    return step.confirmed().setup();
  }

  /** Whether the failure needs the input under the name that the user has for it. */
  public boolean keepsInputsName() {
    return !step.testCase().input().name().equals(step.toolInput());
  }

  /** Where the file that stands for {@code @@} is in a bundle. */
  public String toolInput() {
    return keepsInputsName() ? FILES + "/" + step.testCase().input().name() : step.toolInput();
  }
}
