package reduce.oracles.failure;

import com.google.re2j.Pattern;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import reduce.engine.Signature;
import reduce.oracles.failure.BuiltInRecogniser.Finding;
import reduce.oracles.process.Run;
import reduce.oracles.spi.Complaint;
import reduce.oracles.spi.Tool;

/**
 * What a failed stage's output and status say.
 *
 * @param signature what identifies the failure
 * @param lacksFrames whether other bugs may share the signature, and a debugger could tell them
 *     apart
 * @param namesItsPlace whether the output names a line of the tool's own code, so that frames could
 *     add no more than its callers and the pass
 */
public record Diagnosis(Signature signature, boolean lacksFrames, boolean namesItsPlace) {
  /** The first to speak wins: a crash says more than an error that it follows. */
  private static final List<BuiltInRecogniser> SHAPES =
      List.of(
          new RuntimeReports(),
          new Assertions(),
          new Unreachables(),
          new Rejections(),
          new TranslatorErrors(),
          new VerifierReports(),
          new FatalErrors(),
          new ValidatorErrors(),
          new AssemblerErrors(),
          new ShaderToolErrors());

  /** Diagnoses a run that failed. Its frames are sought in the trace, which may be a debugger's. */
  public static Diagnosis of(Tool failed, Run run, String trace) {
    String tool = failed.name();
    if (run.termination() != Run.Termination.EXITED) {
      String kind =
          run.termination() == Run.Termination.OUT_OF_TIME
              ? Signature.HANG
              : FailureKinds.OUT_OF_MEMORY;
      return new Diagnosis(new Signature(tool, kind, ""), false, false);
    }
    String output = Output.withoutColour(run.output());
    Complaint complaint =
        failed
            .recognise(output)
            .or(() -> findings(output).map(Finding::complaint).findFirst())
            .filter(
                found ->
                    !found.kind().equals(FailureKinds.REJECTION)
                        || !FallbackRecogniser.isFault(run.status()))
            .orElseGet(() -> FallbackRecogniser.of(output, run.status()));
    boolean needsFrames = FrameSelection.needsFrames(complaint);
    List<String> frames =
        needsFrames
            ? Frames.in(Output.withoutColour(trace)).stream().map(Frame::function).toList()
            : List.of();
    List<String> recursion = FrameSelection.recursion(frames);
    if (!recursion.isEmpty() && complaint.location().isEmpty()) {
      return new Diagnosis(
          new Signature(tool, Signature.STACK_OVERFLOW, "", "", recursion), false, false);
    }
    List<String> context =
        complaint.kind().equals(FailureKinds.OUT_OF_MEMORY)
            ? List.of()
            : FrameSelection.of(complaint, output, frames);
    String location = complaint.location().replaceFirst(".*[/\\\\]", "");
    return new Diagnosis(
        new Signature(tool, complaint.kind(), complaint.detail(), location, context),
        needsFrames && (frames.isEmpty() || FrameSelection.lacksNamedCallers(complaint, frames)),
        !FrameSelection.needsCallers(complaint));
  }

  /**
   * The line of an output that carries its diagnosis, as an index into {@link String#lines}. There
   * is none for a hang, or for a tool that died without a word.
   */
  public static OptionalInt lineOf(Signature signature, String output) {
    String text = Output.withoutColour(output);
    return findingOf(signature, text)
        .map(Finding::line)
        .or(() -> lineOfNoShape(signature, text).map(Output.Line::index))
        .map(OptionalInt::of)
        .orElseGet(OptionalInt::empty);
  }

  static Optional<Finding> findingOf(Signature signature, String output) {
    return findings(output)
        .filter(finding -> finding.complaint().kind().equals(signature.kind()))
        .findFirst();
  }

  static Stream<Finding> findings(String output) {
    return SHAPES.stream().flatMap(shape -> shape.find(output).stream());
  }

  static Optional<Output.Line> lineOfNoShape(Signature signature, String output) {
    return switch (signature.kind()) {
      case Signature.HANG, FailureKinds.OUT_OF_MEMORY -> Optional.empty();
      case FailureKinds.SIGNAL, Signature.STACK_OVERFLOW -> FallbackRecogniser.signalLine(output);
      case FailureKinds.MATCH -> {
        Pattern regex = Pattern.compile(signature.detail());
        yield Output.linesWith("", output)
            .filter(line -> regex.matcher(line.text()).find())
            .findFirst();
      }
      default ->
          Output.linesWith(signature.detail(), output)
              .findFirst()
              .filter(line -> !signature.detail().isEmpty())
              .or(() -> FallbackRecogniser.errorLine(output));
    };
  }
}
