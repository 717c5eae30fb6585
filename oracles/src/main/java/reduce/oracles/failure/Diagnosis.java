package reduce.oracles.failure;

import java.util.List;
import java.util.stream.Stream;
import reduce.engine.Signature;
import reduce.oracles.process.Run;
import reduce.oracles.spi.Complaint;

/**
 * What a failed stage's output and status say.
 *
 * @param signature what identifies the failure
 * @param lacksFrames whether other bugs may share the signature, and a debugger could tell them
 *     apart
 */
public record Diagnosis(Signature signature, boolean lacksFrames) {
  /** The first to speak wins: a crash says more than an error that it follows. */
  private static final List<Recogniser> RECOGNISERS =
      List.of(
          new RuntimeReports(),
          new Assertions(),
          new Unreachables(),
          new Rejections(),
          new TranslatorErrors(),
          new FatalErrors(),
          new ValidatorErrors());

  /**
   * Diagnoses a run that failed.
   *
   * @param tool the name of the program that failed
   * @param own the tool's own recogniser, which is asked first
   */
  public static Diagnosis of(String tool, Recogniser own, Run run) {
    return of(tool, own, run, run.output());
  }

  /** Diagnoses a run that failed, with the frames in a debugger's output. */
  public static Diagnosis of(String tool, Recogniser own, Run run, String trace) {
    if (run.ending() != Run.Ending.EXITED) {
      String kind = run.ending() == Run.Ending.OUT_OF_TIME ? Signature.HANG : Kinds.OUT_OF_MEMORY;
      return new Diagnosis(new Signature(tool, kind, ""), false);
    }
    String output = Output.withoutColour(run.output());
    Complaint complaint =
        Stream.concat(Stream.of(own), RECOGNISERS.stream())
            .flatMap(recogniser -> recogniser.recognise(output).stream())
            .findFirst()
            .orElseGet(() -> LastWords.of(output, run.status()));
    boolean needsFrames = Context.needsFrames(complaint);
    List<String> frames = needsFrames ? Frames.in(Output.withoutColour(trace)) : List.of();
    List<String> recursion = Context.recursion(frames);
    if (!recursion.isEmpty() && complaint.location().isEmpty()) {
      return new Diagnosis(new Signature(tool, Signature.STACK_OVERFLOW, "", "", recursion), false);
    }
    List<String> context =
        complaint.kind().equals(Kinds.OUT_OF_MEMORY)
            ? List.of()
            : Context.of(complaint, output, frames);
    String location = complaint.location().replaceFirst(".*[/\\\\]", "");
    return new Diagnosis(
        new Signature(tool, complaint.kind(), complaint.detail(), location, context),
        needsFrames && frames.isEmpty());
  }

  /** Whether the signature says so little that another bug could easily have it too. */
  public boolean isWeak() {
    boolean saysNothing =
        signature.kind().equals(Kinds.SIGNAL)
            || signature.detail().isEmpty()
            || signature.detail().startsWith("(exit");
    return saysNothing && signature.frames().isEmpty() && signature.location().isEmpty();
  }
}
