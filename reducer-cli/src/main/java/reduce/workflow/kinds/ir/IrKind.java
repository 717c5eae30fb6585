package reduce.workflow.kinds.ir;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import reduce.oracles.llvm.Bitcode;
import reduce.oracles.spi.LitOutput;
import reduce.shell.Command;
import reduce.words.IrWords;
import reduce.words.Word;
import reduce.workflow.kinds.BinaryForm;
import reduce.workflow.kinds.Excerpt;
import reduce.workflow.kinds.InputKind;
import reduce.workflow.kinds.InputProfile;
import reduce.workflow.kinds.KindNames;
import reduce.workflow.kinds.LoadedInput;
import reduce.workflow.kinds.TestSetup;

/** LLVM IR, as text or as bitcode. */
public record IrKind() implements InputKind {
  static final String SUFFIX = ".ll";
  private static final Pattern KEPT_FUNCTION =
      Pattern.compile(
          "(?m)^define (?!internal|private|linkonce|available)([^@\\n]*)@([A-Za-z]\\w*)\\(");

  @Override
  public KindNames names() {
    return new KindNames("ir", "LLVM IR", List.of(SUFFIX), ";");
  }

  @Override
  public List<Excerpt> codeOfFile(String text, String suffix) {
    List<Excerpt> modules =
        suffix.equals(SUFFIX) || IrModules.opensWithIr(text) ? IrModules.in(text) : List.of();
    return modules.isEmpty() ? InputKind.super.codeOfFile(text, suffix) : modules;
  }

  @Override
  public List<Excerpt> codeAmid(String text, String label) {
    return IrModules.in(text);
  }

  @Override
  public Optional<LitOutput.Function> functionIn(String text) {
    return KEPT_FUNCTION
        .matcher(text)
        .results()
        .map(head -> new LitOutput.Function(head.group(2), head.group(1).contains("spir_kernel")))
        .max(Comparator.comparing(LitOutput.Function::isKernel));
  }

  @Override
  public boolean isLogOfDumps(String text) {
    return text.contains("*** IR Dump ");
  }

  @Override
  public Optional<BinaryForm> binaryForm() {
    return Optional.of(new BinaryForm("bitcode", ".bc", Bitcode::is, text -> "llvm-as"));
  }

  @Override
  public String markdownLabel(String suffix) {
    return "llvm";
  }

  @Override
  public List<Word> wordsIn(String text) {
    return IrWords.in(text);
  }

  @Override
  public InputProfile profile(TestSetup setup) throws InterruptedException {
    IrText module = IrText.read(setup, List.of());
    return new InputProfile(module.sample(), line -> line);
  }

  @Override
  public LoadedInput open(TestSetup setup, Command command) throws InterruptedException {
    return LoadedIr.open(
        setup, setup.tools(setup.with(command).map(Command::readingStage)).toList());
  }
}
