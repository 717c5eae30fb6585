package reduce.workflow.kinds.spirv;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import reduce.engine.SyntaxException;
import reduce.oracles.ByteText;
import reduce.oracles.Encoder;
import reduce.oracles.UserError;
import reduce.oracles.failure.FailureKinds;
import reduce.oracles.judge.Condition;
import reduce.oracles.judge.Trial;
import reduce.oracles.process.Limits;
import reduce.oracles.process.TestCase;
import reduce.origin.OriginTrace;
import reduce.shell.Command;
import reduce.spirv.SpirV;
import reduce.spirv.SpirvFiles;
import reduce.spirv.model.SpirvModule;
import reduce.spirv.text.Assembler;
import reduce.spirv.text.Layout;
import reduce.spirv.trace.SpirvTracer;
import reduce.workflow.kinds.Document;
import reduce.workflow.kinds.Input;
import reduce.workflow.kinds.LoadedInput;
import reduce.workflow.kinds.Representation;
import reduce.workflow.kinds.TestSetup;
import reduce.workflow.kinds.text.TextKind;
import reduce.workflow.request.Listener;

/** A module, with the validator that keeps it valid if it is so at the start. */
record LoadedSpirv(TestSetup setup, String text) implements LoadedInput {
  private static final Encoder ASSEMBLER =
      assembly -> {
        try {
          return SpirvFiles.assemble(assembly);
        } catch (SyntaxException e) {
          throw new Encoder.Malformed(String.valueOf(e.getMessage()));
        }
      };

  /** Assembly has no version but the one that its assembler is told to write. */
  static LoadedSpirv open(TestSetup setup, Command command) {
    String text = textOf(setup.input());
    Optional<String> version =
        setup.input().isBinary()
            ? Optional.empty()
            : Targets.versionWrittenBy(command.readingStage());
    return new LoadedSpirv(setup, version.map(told -> Targets.stating(told, text)).orElse(text));
  }

  static String textOf(Input input) {
    try {
      return input.isBinary() ? SpirvFiles.disassemble(input.bytes()) : input.text();
    } catch (SyntaxException e) {
      throw UserError.badInput(
          "%s is cut off or damaged; fetch or make it again. The fault is at %s"
              .formatted(input.name(), e.getMessage()));
    }
  }

  @Override
  public List<Attempt> representations(Trial original) {
    boolean isBinary = setup.input().isBinary();
    Encoder encoder = isBinary ? ASSEMBLER : Encoder.PLAIN;
    try {
      Document<?> model = Document.parse(new SpirV(original.run().output()), text);
      Attempt words =
          () ->
              Optional.of(
                  new Representation("words", model, encoder, encoder, isBinary, false, ""));
      return isBinary
          ? List.of(words)
          : List.of(words, asPlainText("the failure is lost when the assembly is printed anew"));
    } catch (SyntaxException e) {
      return List.of(asPlainText("the assembly cannot be read at " + e.getMessage()));
    }
  }

  private Attempt asPlainText(String reason) {
    return () -> TextKind.fallback(setup.input().text(), Encoder.PLAIN, false, reason);
  }

  @Override
  public List<Condition> soundness(Trial original, Listener listener) throws InterruptedException {
    Optional<byte[]> binary = binary(text);
    if (binary.isEmpty() || isRefusedAsItIs(original) || !setup.spec().verify()) {
      return List.of();
    }
    Validators validators = new Validators(setup.host());
    Optional<Command> passing =
        validators.passing(binary.get(), Targets.toTry(original.command(), text));
    if (passing.isEmpty()) {
      listener.warning(
          validators.areMissing()
              ? "there is no spirv-val on PATH, so nothing checks that the result is valid SPIR-V"
              : setup.input().name() + " fails spirv-val, which may be the cause of the failure");
      return List.of();
    }
    Condition.Test isValid = trial -> validators.run(passing.get(), binaryOf(trial)).succeeded();
    return List.of(Condition.that(passing.get() + " passes", isValid));
  }

  /** Whether the failure is the validator's verdict on the input itself. */
  private boolean isRefusedAsItIs(Trial original) {
    return !original.run().succeeded()
        && FailureKinds.blamesEarlierStage(original.signature())
        && original.upToFailure().command().stages().stream()
            .map(setup.host()::toolOf)
            .allMatch(tool -> tool.isValidator() || tool.name().startsWith("spirv-as"));
  }

  private byte[] binaryOf(Trial trial) {
    byte[] file = trial.testCase().input().bytes();
    return setup.input().isBinary() ? file : binary(ByteText.asText(file)).orElse(new byte[0]);
  }

  @Override
  public List<OriginTrace> trace(Document<?> original, Document<?> result, Trial first) {
    return original.value() instanceof SpirvModule before
            && result.value() instanceof SpirvModule after
        ? new SpirvTracer(before, layout()).trace(after, first.run().output())
        : List.of();
  }

  private Optional<Layout> layout() {
    Input input = setup.input();
    try {
      return input.isBinary() ? Optional.empty() : Optional.of(Assembler.layOut(input.text()));
    } catch (SyntaxException e) {
      throw new IllegalStateException("assembly that was read once is refused", e);
    }
  }

  @Override
  public String placeInBinary(int line, String file) {
    return "instruction " + line + " of " + file;
  }

  /** spirv-as mends a header, and numbers the ids in its own way. */
  @Override
  public Optional<byte[]> assembledAsUsual(String assembly) throws InterruptedException {
    List<Path> assemblers = setup.host().builds().newestFirst("spirv-as");
    if (assemblers.isEmpty()) {
      return Optional.empty();
    }
    String target = Targets.universal(assembly);
    Command command =
        Command.of(
            List.of(
                assemblers.get(0).toString(),
                "--target-env",
                target,
                Command.INPUT,
                "-o",
                "out.spv"));
    return setup
        .runner()
        .produce(TestCase.of(command, "in.spvasm", ByteText.of(assembly)), "out.spv", Limits.NONE);
  }

  @Override
  public Optional<byte[]> binary(String assembly) {
    try {
      return Optional.of(SpirvFiles.assemble(assembly));
    } catch (SyntaxException notAssembly) {
      return Optional.empty();
    }
  }
}
