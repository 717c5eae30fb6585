package reduce.workflow.chain;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import reduce.engine.Signature;
import reduce.oracles.Bytes;
import reduce.oracles.Refusal;
import reduce.oracles.failure.Diagnosis;
import reduce.shell.Command;
import reduce.workflow.kinds.Subject;
import reduce.workflow.problem.Problem;
import reduce.workflow.problem.Reduced;
import reduce.workflow.request.Fingerprints;
import reduce.workflow.steps.Place;
import reduce.workflow.stored.Report;

/** A reduction's right to go on from what an earlier run has left in a folder. */
public record Claim(Reduced start, boolean keepCommand) {
  /** Tells this reduction from others: by its input, its commands, its options and its tools. */
  public String identity() {
    Problem problem = start.problem();
    return identity(problem.document().text(), problem.symptom().signatureIn(start.trial()));
  }

  private String identity(String text, Signature signature) {
    Subject subject = start.problem().subject();
    Command command = start.problem().command();
    return Fingerprints.ofReduction(
        subject.programs(command),
        subject.input().bytes(),
        text,
        command,
        subject.criteria(),
        keepCommand,
        signature);
  }

  /** An earlier release may have worded the failure otherwise, or read the input as plain text. */
  Stream<String> identitiesIn(Path folder) {
    Problem problem = start.problem();
    Signature now = problem.symptom().signatureIn(start.trial());
    Stream<Signature> stored =
        reportedIn(folder)
            .map(Report.Result::signature)
            .filter(then -> Diagnosis.continues(then, now))
            .stream();
    return Stream.concat(Stream.of(now), stored)
        .flatMap(
            signature ->
                Stream.of(problem.document().text(), problem.subject().input().text())
                    .map(text -> identity(text, signature)));
  }

  /**
   * Whether the folder's result still fails. A tool can change in ways that no fingerprint sees,
   * and then the stored verdicts are worthless.
   */
  boolean isBorneOutIn(Path folder) throws IOException, InterruptedException {
    Problem problem = start.problem();
    Path result = folder.resolve(Place.after(List.of(), problem.subject().input()).text());
    if (!Files.exists(result)) {
      return true;
    }
    String text = Bytes.asText(Files.readAllBytes(result));
    return text.equals(problem.document().text()) || problem.shows(problem.command(), text);
  }

  private static Optional<Report.Result> reportedIn(Path folder) {
    try {
      return Optional.of(Report.in(folder).main());
    } catch (IOException | Refusal noneOrDamaged) {
      return Optional.empty();
    }
  }
}
