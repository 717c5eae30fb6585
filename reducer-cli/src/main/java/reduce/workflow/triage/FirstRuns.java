package reduce.workflow.triage;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BinaryOperator;
import reduce.engine.Signature;
import reduce.oracles.UserError;
import reduce.oracles.failure.FailureKinds;
import reduce.oracles.judge.Symptom;
import reduce.oracles.judge.Trial;
import reduce.workflow.Workflow;
import reduce.workflow.finding.Binding;
import reduce.workflow.finding.CheckResult;
import reduce.workflow.intake.InputEntry;
import reduce.workflow.intake.InputExtractor;
import reduce.workflow.kinds.TestSetup;
import reduce.workflow.request.Request;
import reduce.workflow.stored.CheckStatus;
import reduce.workflow.stored.SurveyFile.InputRun;

/**
 * Runs input files, several at a time. Failures that name the same line of the tool's own code
 * share one run of gdb. Any other that prints no frames gets its own, as nothing else tells its
 * bug.
 */
final class FirstRuns {
  private static final Signature NO_FAILURE = new Signature("", "", "");

  /** The run that gdb repeats for all that print the same. */
  private record Witness(InputRun sighting, Trial trial) {}

  private final Workflow workflow;
  private final TriageRequest request;
  private final int round;
  private final Set<InputRun> untraced = ConcurrentHashMap.newKeySet();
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
  List<InputRun> of(String file, String sha256, int jobs) throws InterruptedException {
    InputExtractor extractor;
    try {
      extractor = InputExtractor.of(workflow.host().pooled(jobs), workflow.kinds(), file);
    } catch (UserError error) {
      return List.of(unreadable(file, sha256, error));
    }
    try (extractor) {
      return extractor
          .host()
          .pool()
          .map(extractor.inputs(), input -> of(file, sha256, extractor, input));
    }
  }

  private InputRun of(String file, String sha256, InputExtractor extractor, InputEntry input)
      throws InterruptedException {
    try {
      TestSetup setup = new Binding(extractor, input).setup(request.firstRunOf(file));
      Trial trial = CheckResult.firstRun(setup);
      InputRun printed = sighting(file, sha256, input, CheckResult.asPrinted(setup, trial));
      if (printed.kind() != CheckStatus.FAILS || !needsFrames(setup, trial)) {
        return printed;
      }
      if (!trial.diagnosis().namesItsPlace()) {
        return sighting(file, sha256, input, CheckResult.withFrames(setup, trial));
      }
      untraced.add(printed);
      witnesses.merge(
          printed.signature(),
          new Witness(printed, trial),
          BinaryOperator.minBy(Comparator.comparing(Witness::sighting, Group.LEADERS_FIRST)));
      return printed;
    } catch (UserError error) {
      return sighting(file, sha256, input, CheckResult.refused(error));
    }
  }

  private static boolean needsFrames(TestSetup setup, Trial trial) {
    return setup.spec().passesOn() == null
        && setup.spec().symptomIn(trial) instanceof Symptom.Crash
        && trial.diagnosis().lacksFrames();
  }

  /** Whether some of them wait for {@link #trace}. */
  boolean lackFrames(List<InputRun> sightings) {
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
  InputRun withFrames(InputRun sighting) {
    return untraced.contains(sighting)
        ? sighting.failingWith(traced.getOrDefault(sighting.signature(), sighting.signature()))
        : sighting;
  }

  private Signature signatureUnderGdb(Witness witness) throws InterruptedException {
    InputRun sighting = witness.sighting();
    Request first = request.firstRunOf(sighting.file());
    try (InputExtractor extractor =
        InputExtractor.of(workflow.host(), workflow.kinds(), sighting.file())) {
      for (InputEntry input : extractor.inputs()) {
        if (entryName(sighting.file(), input).equals(sighting.entry())) {
          TestSetup setup = new Binding(extractor, input).setup(first);
          return CheckResult.withFrames(setup, witness.trial()).signature().orElseThrow();
        }
      }
      return sighting.signature();
    } catch (UserError goneMeanwhile) {
      return sighting.signature();
    }
  }

  private InputRun sighting(String file, String sha256, InputEntry input, CheckResult run) {
    Signature signature = run.signature().orElse(NO_FAILURE);
    return new InputRun(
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

  private static String entryName(String file, InputEntry input) {
    return input.name().equals(file) ? "" : input.name();
  }

  /** A compiler's ordinary complaint about a file is no bug, unless the user asks for it. */
  private CheckStatus kindOf(CheckResult run, Signature signature) {
    boolean isComplaint = request.spec().regex().isEmpty() && !FailureKinds.isBug(signature);
    return run.status() == CheckStatus.FAILS && isComplaint ? CheckStatus.UNREADABLE : run.status();
  }

  InputRun unreadable(String file, String sha256, UserError error) {
    String remark = CheckResult.refused(error).remark();
    return new InputRun(file, sha256, "", 0, round, CheckStatus.UNREADABLE, remark, "", NO_FAILURE);
  }
}
