package reduce.workflow.triage;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BinaryOperator;
import reduce.engine.Signature;
import reduce.oracles.Refusal;
import reduce.oracles.failure.Kinds;
import reduce.oracles.judge.Symptom;
import reduce.oracles.judge.Trial;
import reduce.workflow.Workflow;
import reduce.workflow.finding.Binding;
import reduce.workflow.finding.Examination;
import reduce.workflow.intake.Entry;
import reduce.workflow.intake.Intake;
import reduce.workflow.kinds.Subject;
import reduce.workflow.request.Request;
import reduce.workflow.stored.Showing;
import reduce.workflow.stored.SurveyFile.Sighting;

/**
 * Runs input files, several at a time. Failures that name the same line of the tool's own code
 * share one run of gdb. Any other that prints no frames gets its own, as nothing else tells its
 * bug.
 */
final class FirstRuns {
  private static final Signature NO_FAILURE = new Signature("", "", "");

  /** The run that gdb repeats for all that print the same. */
  private record Witness(Sighting sighting, Trial trial) {}

  private final Workflow workflow;
  private final TriageRequest request;
  private final int round;
  private final Set<Sighting> untraced = ConcurrentHashMap.newKeySet();
  private final Map<Signature, Witness> witnesses = new ConcurrentHashMap<>();
  private final Map<Signature, Signature> traced = new ConcurrentHashMap<>();

  FirstRuns(Workflow workflow, TriageRequest request, int round) {
    this.workflow = workflow;
    this.request = request;
    this.round = round;
  }

  /**
   * What each input in a file shows.
   *
   * @param jobs how many of its calls may run at a time
   */
  List<Sighting> of(String file, String sha256, int jobs) throws InterruptedException {
    Intake intake;
    try {
      intake = Intake.of(workflow.host().pooled(jobs), workflow.kinds(), file);
    } catch (Refusal refusal) {
      return List.of(unreadable(file, sha256, refusal));
    }
    try (intake) {
      return intake.host().pool().map(intake.inputs(), input -> of(file, sha256, intake, input));
    }
  }

  private Sighting of(String file, String sha256, Intake intake, Entry input)
      throws InterruptedException {
    try {
      Subject subject = new Binding(intake, input).subject(request.firstRunOf(file));
      Trial trial = Examination.firstRun(subject);
      Sighting printed = sighting(file, sha256, input, Examination.asPrinted(subject, trial));
      if (printed.kind() != Showing.FAILS || !needsFrames(subject, trial)) {
        return printed;
      }
      if (!trial.diagnosis().namesItsPlace()) {
        return sighting(file, sha256, input, Examination.withFrames(subject, trial));
      }
      untraced.add(printed);
      witnesses.merge(
          printed.signature(),
          new Witness(printed, trial),
          BinaryOperator.minBy(Comparator.comparing(Witness::sighting, Group.LEADERS_FIRST)));
      return printed;
    } catch (Refusal refusal) {
      return sighting(file, sha256, input, Examination.refused(refusal));
    }
  }

  private static boolean needsFrames(Subject subject, Trial trial) {
    return subject.criteria().passesOn() == null
        && subject.criteria().symptomIn(trial) instanceof Symptom.Crash
        && trial.diagnosis().lacksFrames();
  }

  /** Whether some of them wait for {@link #trace}. */
  boolean lackFrames(List<Sighting> sightings) {
    return sightings.stream().anyMatch(untraced::contains);
  }

  /** Runs gdb once for each failure that still lacks its frames. */
  void trace() throws InterruptedException {
    workflow
        .host()
        .pool()
        .map(
            List.copyOf(witnesses.values()),
            witness -> traced.put(witness.sighting().signature(), signatureUnderGdb(witness)));
  }

  /** A sighting with the frames that {@link #trace} has found. */
  Sighting withFrames(Sighting sighting) {
    return untraced.contains(sighting)
        ? sighting.failingWith(traced.getOrDefault(sighting.signature(), sighting.signature()))
        : sighting;
  }

  private Signature signatureUnderGdb(Witness witness) throws InterruptedException {
    Sighting sighting = witness.sighting();
    Request first = request.firstRunOf(sighting.file());
    try (Intake intake = Intake.of(workflow.host(), workflow.kinds(), sighting.file())) {
      for (Entry input : intake.inputs()) {
        if (entryName(sighting.file(), input).equals(sighting.entry())) {
          Subject subject = new Binding(intake, input).subject(first);
          return Examination.withFrames(subject, witness.trial()).signature().orElseThrow();
        }
      }
      return sighting.signature();
    } catch (Refusal goneMeanwhile) {
      return sighting.signature();
    }
  }

  private Sighting sighting(String file, String sha256, Entry input, Examination run) {
    Signature signature = run.signature().orElse(NO_FAILURE);
    return new Sighting(
        file,
        sha256,
        entryName(file, input),
        input.file().toFile().length(),
        round,
        kindOf(run, signature),
        run.remark(),
        run.command(),
        signature);
  }

  private static String entryName(String file, Entry input) {
    return input.name().equals(file) ? "" : input.name();
  }

  /** A compiler's ordinary complaint about a file is no bug, unless the user asks for it. */
  private Showing kindOf(Examination run, Signature signature) {
    boolean isComplaint = request.criteria().regex().isEmpty() && !Kinds.isBug(signature);
    return run.showing() == Showing.FAILS && isComplaint ? Showing.UNREADABLE : run.showing();
  }

  Sighting unreadable(String file, String sha256, Refusal refusal) {
    String remark = Examination.refused(refusal).remark();
    return new Sighting(file, sha256, "", 0, round, Showing.UNREADABLE, remark, "", NO_FAILURE);
  }
}
