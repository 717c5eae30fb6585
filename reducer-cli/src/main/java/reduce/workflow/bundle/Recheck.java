package reduce.workflow.bundle;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import reduce.engine.Signature;
import reduce.engine.Verdict;
import reduce.oracles.Criteria;
import reduce.oracles.Refusal;
import reduce.workflow.intake.Entry;
import reduce.workflow.intake.Intake;
import reduce.workflow.run.Check;
import reduce.workflow.run.Request;

/** Asks of a bundle whether its bug is still there. */
public final class Recheck {
  /** What has become of a failure. */
  public enum Status {
    SAME,
    FIXED,
    DIFFERENT
  }

  /**
   * The answer for one file.
   *
   * @param remark how it fails now, if it does
   */
  public record Finding(String file, String command, Status status, String remark) {}

  /**
   * A flaky failure gets the tries in which it should show this often, before it counts as gone.
   */
  private static final int SIGHTINGS_EXPECTED = 7;

  private final Path bundle;
  private final Report report;
  private final Rerun rerun;

  private Recheck(Path bundle, Report report, Rerun rerun) {
    this.bundle = bundle;
    this.report = report;
    this.rerun = rerun;
  }

  /** Runs the results, and the original if the bundle has it. */
  public static List<Finding> of(Path bundle, Criteria asked)
      throws IOException, InterruptedException {
    if (!Files.exists(bundle.resolve(Report.FILE))) {
      throw Refusal.badInput(
          bundle
              + " has no "
              + Report.FILE
              + ", so it is no bundle; for a folder of inputs, use reduce triage");
    }
    Report report = Report.in(bundle);
    Optional<KeptOriginal> original = KeptOriginal.in(bundle);
    Recheck recheck =
        new Recheck(bundle.toAbsolutePath(), report, new Rerun(report, original, asked));
    List<Finding> findings = new ArrayList<>();
    // Another command is one for the input, and not for the IR that it carried on into.
    for (Report.Reduced result :
        asked.command() == null ? report.results() : List.of(report.main())) {
      findings.add(recheck.result(result));
    }
    if (original.isPresent()) {
      findings.add(recheck.original(original.get()));
    }
    return findings;
  }

  private Finding result(Report.Reduced result) throws InterruptedException {
    Path file = bundle.resolve(result.toolInput());
    Request request =
        rerun.of(result, file, bundle, bundle.resolve(PortableCommand.FILES), result.command());
    return judge(result.toolInput(), request, result);
  }

  private Finding original(KeptOriginal kept) throws InterruptedException {
    try (Intake intake = Intake.of(bundle.resolve(kept.file()).toString())) {
      Entry input =
          intake.everything().stream()
              .filter(found -> found.answersTo(kept.entry()))
              .min(Comparator.comparingInt(found -> found.name().length()))
              .orElseThrow(() -> Refusal.badInput(intake.given() + " has lost " + kept.entry()));
      Path home = intake.archiveRoot().isPresent() ? input.home() : Path.of(kept.home());
      Path directory =
          Files.isDirectory(Path.of(kept.directory()))
              ? Path.of(kept.directory())
              : intake.archiveRoot().orElse(home);
      Request request = rerun.of(report.main(), input.file(), home, directory, kept.command());
      return judge("original " + kept.entry(), request, report.main());
    }
  }

  private Finding judge(String file, Request request, Report.Reduced result)
      throws InterruptedException {
    double rate = report.failureRate();
    long tries = rate < 1 ? Math.round(SIGHTINGS_EXPECTED / rate) : 1;
    Check check = Check.once(request);
    for (long tried = 1; tried < tries && check.verdict() instanceof Verdict.Passes; tried++) {
      check = Check.once(request);
    }
    String command = check.command().toString();
    if (check.verdict() instanceof Verdict.Passes) {
      return new Finding(file, command, Status.FIXED, "");
    }
    Privacy privacy = Privacy.ofThisMachine(List.of(request.directory(), request.home()));
    boolean holdsSignature =
        request.criteria().regex() == null && request.criteria().test().isEmpty();
    boolean isSame =
        holdsSignature
            ? check
                .signature()
                .map(privacy::scrub)
                .filter(result.signature()::resembles)
                .isPresent()
            : check.verdict() instanceof Verdict.SameFailure;
    return new Finding(
        file,
        command,
        isSame ? Status.SAME : Status.DIFFERENT,
        check.signature().map(Signature::describe).orElse(""));
  }
}
