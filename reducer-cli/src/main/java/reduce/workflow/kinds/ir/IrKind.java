package reduce.workflow.kinds.ir;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import reduce.oracles.llvm.Bitcode;
import reduce.oracles.tools.LitSteps;
import reduce.shell.Command;
import reduce.workflow.kinds.BinaryForm;
import reduce.workflow.kinds.CommandSuggestions;
import reduce.workflow.kinds.Excerpt;
import reduce.workflow.kinds.InputKind;
import reduce.workflow.kinds.LoadedInput;
import reduce.workflow.kinds.TestSetup;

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
  public CommandSuggestions offers(TestSetup setup) throws InterruptedException {
    IrText module = IrText.read(setup, List.of());
    return CommandSuggestions.of(module.sample(), setup.host().builds()).forCode(module.text());
  }

  @Override
  public LoadedInput open(TestSetup setup, Command command) throws InterruptedException {
    return LoadedIr.open(
        setup,
        setup
            .tools(setup.with(command).map(Command::readingStage))
            .map(setup.host()::programOf)
            .toList());
  }
}
