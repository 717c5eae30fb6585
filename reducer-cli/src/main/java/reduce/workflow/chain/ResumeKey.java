package reduce.workflow.chain;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import reduce.engine.Signature;
import reduce.oracles.ByteText;
import reduce.oracles.UserError;
import reduce.oracles.failure.Diagnosis;
import reduce.shell.Command;
import reduce.workflow.kinds.TestSetup;
import reduce.workflow.problem.Problem;
import reduce.workflow.problem.Reduced;
import reduce.workflow.request.Fingerprints;
import reduce.workflow.steps.ResultNames;
import reduce.workflow.stored.Report;

/** A reduction's right to go on from what an earlier run has left in a directory. */
public record ResumeKey(Reduced start, boolean keepCommand) {
  /** Tells this reduction from others: by its input, its commands, its options and its tools. */
  public String identity() {
    Problem problem = start.problem();
    return identity(problem.document().text(), problem.symptom().signatureIn(start.trial()));
  }

  private String identity(String text, Signature signature) {
    TestSetup setup = start.problem().setup();
    Command command = start.problem().command();
    return Fingerprints.ofReduction(
        setup.programs(command),
        setup.input().bytes(),
        text,
        command,
        setup.spec(),
        keepCommand,
        signature);
  }

  /** An earlier release may have worded the failure otherwise, or read the input as plain text. */
  Stream<String> identitiesIn(Path directory) {
    Problem problem = start.problem();
    Signature now = problem.symptom().signatureIn(start.trial());
    Stream<Signature> stored =
        reportedIn(directory)
            .map(Report.Result::signature)
            .filter(then -> Diagnosis.continues(then, now))
            .stream();
    return Stream.concat(Stream.of(now), stored)
        .flatMap(
            signature ->
                Stream.of(problem.document().text(), problem.setup().input().text())
                    .map(text -> identity(text, signature)));
  }

  /**
   * Whether the directory's result still fails. A tool can change in ways that no fingerprint sees,
   * and then the stored verdicts are worthless.
   */
  boolean isBorneOutIn(Path directory) throws IOException, InterruptedException {
    Problem problem = start.problem();
    Path result = directory.resolve(ResultNames.after(List.of(), problem.setup().input()).text());
    if (!Files.exists(result)) {
      return true;
    }
    String text = ByteText.asText(Files.readAllBytes(result));
    return text.equals(problem.document().text()) || problem.shows(problem.command(), text);
  }

  private static Optional<Report.Result> reportedIn(Path directory) {
    try {
      return Optional.of(Report.in(directory).main());
    } catch (IOException | UserError noneOrDamaged) {
      return Optional.empty();
    }
  }
}
