package reduce.workflow.reduction;

import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import reduce.oracles.ByteText;
import reduce.oracles.process.TestCase;
import reduce.shell.Command;
import reduce.workflow.kinds.InputKind;
import reduce.workflow.reproducer.Evidence;
import reduce.workflow.reproducer.Reproduction;
import reduce.workflow.request.Sizes;

/**
 * The result of one step of the chain.
 *
 * @param pass the one that its command runs alone; or empty
 * @param confirmed the test case as it was last confirmed. If the run was stopped, the text has
 *     come further
 * @param binary the text in its kind's binary form, if that could be made
 * @param before the size of the user's own input, in every step
 */
public record StepResult(
    ResultNames names,
    String pass,
    Reproduction confirmed,
    String text,
    Optional<byte[]> binary,
    Evidence evidence,
    Sizes before,
    Sizes after) {
  public InputKind kind() {
    return confirmed.setup().input().kind();
  }

  /** The command as it is run on this result. */
  public Command command() {
    return confirmed.trial().testCase().renamed().command();
  }

  /** The test case, with the very input that is published. */
  public TestCase testCase() {
    return confirmed
        .trial()
        .testCase()
        .withInput(
            confirmed.representation().isBinary() ? binary.orElseThrow() : ByteText.of(text));
  }

  /** The text without its launch. */
  public String code() {
    return kind().codeOf(text);
  }

  public Optional<String> launch() {
    return kind().launchOf(text, names.text());
  }

  public Map<String, byte[]> files() {
    Map<String, byte[]> files = names.filesOf(text, kind());
    binary.ifPresent(bytes -> files.put(binaryFile(), bytes));
    return files;
  }

  /** The one of its files that stands for {@code @@}. */
  public String toolInput() {
    return confirmed.representation().isBinary() ? binaryFile() : names.text();
  }

  /**
   * The usual command that makes the tool's input of the text. There is none if the tool reads the
   * text, or if what that command makes lacks the failure.
   */
  public Optional<String> faithfulAssembler() throws InterruptedException {
    if (!confirmed.representation().isBinary()) {
      return Optional.empty();
    }
    Optional<byte[]> usual = confirmed.loaded().assembledAsUsual(text);
    boolean fails =
        usual.isPresent()
            && (Arrays.equals(usual.get(), testCase().input().bytes())
                || confirmed.failure().isShownBy(testCase().withInput(usual.get())));
    return kind().binaryForm().filter(any -> fails).map(form -> form.assembler().apply(text));
  }

  private String binaryFile() {
    return names.file(kind().binaryForm().orElseThrow().suffix());
  }
}
