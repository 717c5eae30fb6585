package reduce.workflow.kinds.ir;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import reduce.engine.SyntaxException;
import reduce.llvm.LlvmIr;
import reduce.llvm.model.IrModule;
import reduce.llvm.support.Triples;
import reduce.llvm.trace.IrTracer;
import reduce.oracles.ByteText;
import reduce.oracles.Encoder;
import reduce.oracles.UserError;
import reduce.oracles.judge.Condition;
import reduce.oracles.judge.Trial;
import reduce.oracles.llvm.Assembly;
import reduce.oracles.llvm.IrEncoders;
import reduce.oracles.llvm.Llvm;
import reduce.oracles.process.Run;
import reduce.oracles.spi.Tool;
import reduce.origin.OriginTrace;
import reduce.shell.Command;
import reduce.workflow.files.FileNames;
import reduce.workflow.kinds.Document;
import reduce.workflow.kinds.LoadedInput;
import reduce.workflow.kinds.Representation;
import reduce.workflow.kinds.TestSetup;
import reduce.workflow.kinds.text.TextKind;
import reduce.workflow.prose.Outputs;
import reduce.workflow.request.Listener;

/** A module, with the LLVM that verifies and assembles its candidates. */
record LoadedIr(TestSetup setup, IrText source, @Nullable IrEncoders encoders)
    implements LoadedInput {
  /** Above this, calls on the whole text would be most of a reduction's time. */
  private static final int LARGE = 1 << 20;

  private static final String KERNEL = "spir_kernel";
  private static final String TRIPLE = "target triple";
  private static final String UNVERIFIED =
      "no llvm-as matches the tool, so candidates go unverified and the result may be invalid IR; name one with --llvm-bin";

  /** Reads the input with the LLVM of the programs that will read its candidates. */
  static LoadedIr open(TestSetup setup, List<Path> readers) throws InterruptedException {
    IrText source = IrText.read(setup, readers);
    Llvm llvm = source.llvm();
    return new LoadedIr(
        setup,
        source,
        llvm == null ? null : new IrEncoders(llvm, setup.host().runner(), setup.spec().verify()));
  }

  @Override
  public List<Attempt> representations(Trial original) throws InterruptedException {
    Document<?> model;
    try {
      model =
          Document.parse(
              new LlvmIr(original.run().output(), canLink(original.command())), source.text());
    } catch (SyntaxException e) {
      refuseIfMalformed();
      return List.of(
          () -> asPlainText(source.text(), "the IR cannot be read at " + e.getMessage()));
    }
    Representation unverified = Representation.plain("unverified", model, UNVERIFIED);
    if (encoders == null) {
      return List.of(
          () -> Optional.of(unverified),
          () -> asPlainText(source.text(), "the failure depends on how the text is laid out"));
    }
    boolean isLarge = model.text().length() > LARGE;
    if (!isLarge && !encoders.accepts(model.text())) {
      refuseIfMalformed();
    }
    Encoder exact = encoders.to(isBitcode());
    Encoder quick = withTripleIfNeeded(exact, original.command());
    return List.of(
        () ->
            Optional.of(
                new Representation("verified", model, quick, exact, isBitcode(), isLarge, "")),
        () -> Optional.of(unverified).filter(representation -> !source.suitsTool()),
        () -> asPlainText(withUseListOrder(), "the failure is lost when the IR is printed anew"));
  }

  /** A script may hide any tool, so there the triple that clspv has long written speaks for it. */
  private boolean canLink(Command command) {
    String triple = source.sample().triple();
    boolean isScripted =
        command.stages().stream()
            .noneMatch(
                stage ->
                    setup.host().toolbox().knows(stage.program())
                        && !setup.host().toolOf(stage).isValidator());
    Stream<String> asked =
        command.stages().stream()
            .flatMap(stage -> stage.arguments().stream())
            .map(word -> word.replaceFirst(".*=", ""));
    return Stream.concat(Stream.of(triple), asked).allMatch(Triples::canLink)
        && command.stages().stream().map(setup.host()::toolOf).noneMatch(Tool::needsDefinitions)
        && (!isScripted || !triple.matches("spir(?:-.*)?"));
  }

  /** Some tools turn away code that has no triple, or treat it differently on each machine. */
  private Encoder withTripleIfNeeded(Encoder encoder, Command command) {
    boolean isNeeded =
        source.text().contains(TRIPLE)
            && command.stages().stream()
                .dropWhile(stage -> setup.host().toolOf(stage).name().startsWith("llvm-as"))
                .findFirst()
                .filter(stage -> setup.host().toolOf(stage).needsTriple(stage.arguments()))
                .isPresent();
    return text -> {
      if (isNeeded && text.contains("@") && !text.contains(TRIPLE)) {
        throw new Encoder.Malformed("the tool needs a triple");
      }
      return encoder.encode(text);
    };
  }

  /** The validator refuses a module with no entry point, so a test must keep a kernel. */
  @Override
  public List<Condition> soundness(Trial original, Listener listener) {
    boolean isProduced =
        original.command().stages().stream()
            .limit(original.run().stage())
            .anyMatch(stage -> setup.host().toolOf(stage).needsKernel(stage.arguments()));
    Condition.Test hasKernel =
        trial -> ByteText.asText(trial.testCase().input().bytes()).contains(KERNEL);
    return isProduced && source.text().contains(KERNEL)
        ? List.of(Condition.that("a kernel is left", hasKernel))
        : List.of();
  }

  @Override
  public void refuseIfMalformed() throws InterruptedException {
    if (encoders == null) {
      return;
    }
    Assembly assembly = encoders.learnFrom(source.text());
    if (assembly.bitcode().isPresent()) {
      return;
    }
    String name = setup.input().name();
    String words = assembly.complaints().replaceAll("(?m)^\\S*llvm-as\\S*: ", "");
    String complaints = Outputs.quoted(words.replace("<stdin>", name));
    if (words.contains("does not verify") || words.contains("Broken module")) {
      throw UserError.badInput(
          "%s fails LLVM's verifier, which is the likely cause of the failure:%s\nReport it to whatever made the module, or go on with --no-verify."
              .formatted(name, complaints));
    }
    throw UserError.badInput(
        "%s is not IR that %s can read:%s\nIf it is cut off, fetch it again. If it is for another LLVM, name that with --llvm-bin."
            .formatted(
                name, requireNonNull(source.llvm()).assembler().toFile().getName(), complaints));
  }

  private Optional<Representation> asPlainText(String text, String reason) {
    Encoder encoder = encoders == null ? Encoder.PLAIN : encoders.to(isBitcode());
    return TextKind.fallback(text, encoder, isBitcode(), reason);
  }

  private String withUseListOrder() throws InterruptedException {
    if (!isBitcode()) {
      return source.text();
    }
    List<String> flags = List.of("--preserve-ll-uselistorder");
    Run run =
        requireNonNull(source.llvm())
            .disassemble(setup.host().runner(), setup.input().bytes(), flags);
    return run.product().map(ByteText::asText).orElse(source.text());
  }

  private boolean isBitcode() {
    return setup.input().isBinary();
  }

  @Override
  public Optional<byte[]> binary(String text) throws InterruptedException {
    return encoders == null || !(source.suitsTool() || isBitcode())
        ? Optional.empty()
        : encoders.bitcode(text);
  }

  @Override
  public List<OriginTrace> trace(Document<?> original, Document<?> result, Trial first) {
    return original.value() instanceof IrModule before && result.value() instanceof IrModule after
        ? IrTracer.trace(source.text(), before, after, first.run().output())
        : List.of();
  }

  @Override
  public String placeInBinary(int line, String file) {
    Path program = requireNonNull(source.llvm()).disassembler();
    return "line " + line + " of " + FileNames.name(program) + "'s text of " + file;
  }
}
