package reduce.workflow.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import reduce.engine.SyntaxException;
import reduce.llvm.LlvmIr;
import reduce.oracles.Refusal;
import reduce.oracles.judge.Encoder;
import reduce.oracles.judge.Trial;
import reduce.oracles.llvm.Assembly;
import reduce.oracles.llvm.IrEncoders;
import reduce.oracles.process.Run;
import reduce.oracles.spi.Sample;
import reduce.text.PlainText;

/** LLVM IR, as text or as bitcode. */
final class IrMaterial implements Material {
  private static final String UNVERIFIED =
      "no llvm-as matches the tool, so candidates go unverified and the result may be invalid IR; name one with --llvm-bin";

  private final Harness harness;
  private final IrSource source;
  private final @Nullable IrEncoders encoders;

  private IrMaterial(Harness harness, IrSource source, @Nullable IrEncoders encoders) {
    this.harness = harness;
    this.source = source;
    this.encoders = encoders;
  }

  /** Reads the input with the LLVM of the programs that will read its candidates. */
  static IrMaterial open(Harness harness, List<Path> readers) throws InterruptedException {
    boolean verify = harness.criteria().verify();
    // Before the input is read, since the assembler takes a while to get ready.
    Optional<IrEncoders> early =
        IrSource.matchingLlvm(harness, readers)
            .map(llvm -> new IrEncoders(llvm, harness.scratch(), verify));
    IrSource source = IrSource.read(harness, readers);
    Optional<IrEncoders> encoders =
        early.or(
            () ->
                Optional.ofNullable(source.llvm())
                    .map(llvm -> new IrEncoders(llvm, harness.scratch(), verify)));
    return new IrMaterial(harness, source, encoders.orElse(null));
  }

  @Override
  public List<Attempt> forms(Trial original) throws InterruptedException {
    Document<?> model;
    try {
      model = Document.parse(new LlvmIr(original.run().output()), source.text());
    } catch (SyntaxException e) {
      checkOriginal();
      return List.of(
          () -> asPlainText(source.text(), "the IR cannot be read at " + e.getMessage()));
    }
    String text = model.text();
    if (encoders == null) {
      return List.of(
          () -> Optional.of(new Form(model, text, Encoder.PLAIN, Encoder.PLAIN, false, UNVERIFIED)),
          () -> asPlainText(source.text(), "the failure depends on how the text is laid out"));
    }
    if (!Form.isLarge(text) && !encoders.accepts(text)) {
      checkOriginal();
    }
    Encoder quick = encoders.quick(isBitcode());
    Encoder exact = encoders.exact(isBitcode());
    return List.of(
        () -> Optional.of(new Form(model, text, quick, exact, isBitcode(), "")),
        () ->
            Optional.of(new Form(model, text, exact, exact, true, "")).filter(form -> isBitcode()),
        () ->
            Optional.of(new Form(model, text, Encoder.PLAIN, Encoder.PLAIN, false, UNVERIFIED))
                .filter(form -> !source.suitsTool()),
        () -> asPlainText(withUseListOrder(), "the failure is lost when the IR is printed anew"));
  }

  @Override
  public void checkOriginal() throws InterruptedException {
    if (encoders == null) {
      return;
    }
    Assembly assembly = encoders.learnFrom(source.text());
    if (assembly.bitcode().isPresent()) {
      return;
    }
    String name = harness.input().name();
    String complaints =
        Outputs.quoted(
            assembly
                .complaints()
                .replaceAll("(?m)^\\S*llvm-as\\S*: ", "")
                .replace("<stdin>", name));
    if (assembly.complaints().contains("does not verify")
        || assembly.complaints().contains("Broken module")) {
      throw Refusal.badInput(
          name
              + " fails LLVM's verifier, which is the likely cause of the failure:"
              + complaints
              + "\nReport it to whatever made the module, or go on with --no-verify.");
    }
    throw Refusal.badInput(
        name
            + " is not IR that "
            + requireNonNull(source.llvm()).assembler().toFile().getName()
            + " can read:"
            + complaints
            + "\nIf it is cut off, fetch it again. If it is for another LLVM, name that with --llvm-bin.");
  }

  private Optional<Form> asPlainText(String text, String reason) {
    Encoder encoder = encoders == null ? Encoder.PLAIN : encoders.exact(isBitcode());
    String drawback = reason + "; it is reduced as plain text, which gives a larger result";
    return Optional.of(
        new Form(
            Document.tolerant(new PlainText(), text),
            text,
            encoder,
            encoder,
            isBitcode(),
            drawback));
  }

  private String withUseListOrder() throws InterruptedException {
    if (!isBitcode()) {
      return source.text();
    }
    Run run =
        requireNonNull(source.llvm())
            .disassemble(
                harness.scratch(), harness.input().bytes(), List.of("--preserve-ll-uselistorder"));
    return run.product().map(text -> new String(text, UTF_8)).orElse(source.text());
  }

  private boolean isBitcode() {
    return harness.input().format() == Sample.Format.BITCODE;
  }

  @Override
  public Optional<byte[]> bitcode(String text) throws InterruptedException {
    return encoders == null || !(source.suitsTool() || isBitcode())
        ? Optional.empty()
        : encoders.bitcode(text);
  }

  @Override
  public void close() {
    if (encoders != null) {
      encoders.close();
    }
  }
}
