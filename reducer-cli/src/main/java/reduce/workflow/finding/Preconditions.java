package reduce.workflow.finding;

import java.util.Optional;
import reduce.engine.Signature;
import reduce.oracles.Encoder;
import reduce.oracles.UserError;
import reduce.oracles.failure.FailureKinds;
import reduce.oracles.judge.Condition;
import reduce.oracles.judge.Regex;
import reduce.oracles.judge.Symptom;
import reduce.oracles.judge.Trial;
import reduce.workflow.kinds.Input;
import reduce.workflow.problem.Problem;
import reduce.workflow.prose.Outputs;
import reduce.workflow.request.Listener;

/** Turns away a failure whose report would be false. */
final class Preconditions {
  private Preconditions() {}

  static void refuseIfRejected(Symptom symptom, Trial trial, Input input) {
    if (symptom.regex().isEmpty() && symptom.signature().kind().equals(FailureKinds.REJECTION)) {
      throw UserError.doesNotFail(
          symptom.signature().tool()
              + " does not take "
              + input.name()
              + ", which may be in another format or from a newer LLVM:"
              + Outputs.quoted(trial.run().output()));
    }
  }

  /** An ordinary error is reduced, since the user has asked, but it is not passed off as a bug. */
  static void warnIfInputIsAtFault(Symptom symptom, Trial trial, Listener listener) {
    Signature signature = symptom.signatureIn(trial);
    if (!FailureKinds.isBug(signature)) {
      listener.warning(
          "this is an ordinary error, so the fault may be in the input or the command, and the report names no tracker: "
              + signature.describe());
    }
  }

  /** A failure that needs no input would be reduced to an empty file. */
  static void refuseIfEmptyInputWillDo(Problem problem, Trial original)
      throws InterruptedException {
    Symptom symptom = problem.symptom();
    boolean isScript = symptom instanceof Symptom.Script;
    Optional<Regex> regex = symptom.regex().filter(given -> !isScript);

    Trial trial;
    try {
      trial =
          problem
              .setup()
              .runner()
              .run(problem.command(), problem.form().quick().encode(""), problem.limits());
    } catch (Encoder.Malformed hasNoEmptyForm) {
      return;
    }
    Symptom loosest =
        regex
            .filter(given -> !(symptom instanceof Symptom.Hang))
            .<Symptom>map(wanted -> new Symptom.Match("", wanted))
            .orElse(symptom);
    if (loosest.isShownBy(trial) && hasItsFrames(problem, trial)) {
      String cause =
          isScript
              ? "the script exits with 0 on an empty input too. It must read the file that is its last argument, or "
                  + problem.setup().input().name()
                  + " in its working directory, and test for the failure"
              : regex
                  .map(
                      wanted ->
                          "the output on an empty input matches `"
                              + wanted
                              + "` too. Give words that only your failure prints")
                  .orElse(
                      "the command fails in the same way on an empty input. Check its flags, and that the failing stage reads what comes of "
                          + problem.setup().input().name());
      throw UserError.badInput(
          cause
              + ", or the result would be an empty file."
              + Outputs.quoted(original.run().output()));
    }
  }

  /** Two crashes that print nothing may differ under the debugger. */
  private static boolean hasItsFrames(Problem problem, Trial trial) throws InterruptedException {
    for (Condition condition : problem.closingConditions()) {
      if (condition.objector().objection(trial).isPresent()) {
        return false;
      }
    }
    return true;
  }
}
