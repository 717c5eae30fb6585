package reduce.workflow.anonymise;

import java.io.File;
import java.util.List;
import java.util.stream.Stream;
import reduce.oracles.process.TestFile;
import reduce.words.Vocabulary;
import reduce.workflow.files.FileNames;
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

  /** The names that the command has for files which are not published under plain ones. */
  public Stream<String> namesOfFiles() {
    return Stream.concat(
        Stream.of(setup().inputName()).filter(any -> keepsInputsName()),
        unreduced.stream()
            .map(path -> new File(path).getName())
            .filter(name -> !Vocabulary.isPlain(FileNames.stem(name))));
  }

  private boolean keepsInputsName() {
    return !step.testCase().input().name().equals(step.toolInput());
  }

  /** Where the file that stands for {@code @@} is in a bundle. */
  public String toolInput() {
    return keepsInputsName() ? FILES + "/" + step.testCase().input().name() : step.toolInput();
  }
}
