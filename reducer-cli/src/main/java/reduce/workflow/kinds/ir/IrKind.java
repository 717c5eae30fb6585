package reduce.workflow.kinds.ir;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import reduce.oracles.llvm.Bitcode;
import reduce.oracles.tools.LitSteps;
import reduce.shell.Command;
import reduce.workflow.kinds.BinaryForm;
import reduce.workflow.kinds.Excerpt;
import reduce.workflow.kinds.InputKind;
import reduce.workflow.kinds.Offers;
import reduce.workflow.kinds.Reading;
import reduce.workflow.kinds.Subject;

/** LLVM IR, as text or as bitcode. */
public record IrKind() implements InputKind {
  static final String SUFFIX = ".ll";
  private static final Pattern KEPT_FUNCTION =
      Pattern.compile(
          "(?m)^define (?!internal|private|linkonce|available)([^@\\n]*)@([A-Za-z]\\w*)\\(");

  @Override
  public String name() {
    return "ir";
  }

  @Override
  public String title() {
    return "LLVM IR";
  }

  @Override
  public List<String> suffixes() {
    return List.of(SUFFIX);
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
  public Optional<LitSteps.Symbol> symbolIn(String text) {
    return KEPT_FUNCTION
        .matcher(text)
        .results()
        .map(head -> new LitSteps.Symbol(head.group(2), head.group(1).contains("spir_kernel")))
        .max(Comparator.comparing(LitSteps.Symbol::isKernel));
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
  public String comment() {
    return ";";
  }

  @Override
  public Offers offers(Subject subject) throws InterruptedException {
    IrText module = IrText.read(subject, List.of());
    return Offers.of(module.sample(), subject.host().builds()).forCode(module.text());
  }

  @Override
  public Reading open(Subject subject, Command command) throws InterruptedException {
    return IrReading.open(
        subject,
        subject
            .tools(subject.with(command).map(Command::readingStage))
            .map(subject.host()::programOf)
            .toList());
  }
}
