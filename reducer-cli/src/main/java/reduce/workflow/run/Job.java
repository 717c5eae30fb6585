package reduce.workflow.run;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import reduce.command.Command;
import reduce.engine.Verdict;
import reduce.oracles.Refusal;
import reduce.oracles.failure.Kinds;
import reduce.oracles.judge.Condition;
import reduce.oracles.judge.Conditions;
import reduce.oracles.judge.Goal;
import reduce.oracles.judge.Judge;
import reduce.oracles.judge.Trial;
import reduce.oracles.process.Run;
import reduce.oracles.source.Nonsense;
import reduce.oracles.spi.Sample;

/**
 * An input and a command that is known to fail on it, ready to shrink.
 *
 * @param judge holds the original's failure, and encodes in the form's quick way
 * @param uncheckedForms all the input's forms if the first was taken on trust; otherwise empty
 */
record Job(
    Harness harness,
    Material material,
    Original original,
    Form form,
    Judge judge,
    List<Material.Attempt> uncheckedForms)
    implements AutoCloseable {
  /** Finds the failure, and a form in which the input keeps it. */
  static Job prepare(Harness harness, Path directory, Listener listener)
      throws InterruptedException {
    Command given = harness.command();
    Trial discovered = given == null ? Discovery.run(harness).only() : null;
    Command command = discovered == null ? requireNonNull(given) : discovered.command();
    Material material =
        harness.input().format().isIr()
            ? IrMaterial.open(harness, readers(command, harness))
            : new TextMaterial(harness, directory);
    Original original =
        discovered == null
            ? Original.of(command, harness, listener)
            : Original.of(discovered, harness, listener);
    List<Material.Attempt> forms = material.forms(original.trial());
    if (harness.criteria().regex() == null && original.signature().kind().equals(Kinds.REJECTION)) {
      throw Refusal.doesNotFail(
          original.signature().tool()
              + " does not take "
              + harness.input().name()
              + ", which may be in another format or from a newer LLVM:"
              + Outputs.quoted(original.trial().run().output()));
    }
    Job job = inFirstFormThatFails(harness, material, original, forms, true);
    job.refuseIfEmptyInputWillDo();
    listener.found(command, original.signature());
    job.warnOfDrawback(listener);
    return job.demanding(job.conditions(listener));
  }

  /** The job in a form that is seen to fail, for when the one taken on trust does not. */
  Job checked(Listener listener) throws InterruptedException {
    material.checkOriginal();
    Job job = inFirstFormThatFails(harness, material, original, uncheckedForms, false);
    job.warnOfDrawback(listener);
    return job.demanding(judge.conditions());
  }

  private void warnOfDrawback(Listener listener) {
    if (!form.drawback().isEmpty()) {
      listener.warning(form.drawback());
    }
  }

  private Job demanding(List<Condition> conditions) {
    return new Job(harness, material, original, form, judge.demanding(conditions), uncheckedForms);
  }

  /** The programs that are given candidates, as far as the commands show them. */
  private static List<Path> readers(Command command, Harness harness) {
    return Stream.concat(Stream.of(command), Stream.ofNullable(harness.passesOn()))
        .filter(each -> !harness.judge().goal().isScript())
        .map(Command::readingStage)
        .filter(stage -> !stage.isShell())
        .map(harness.judge().runner()::programOf)
        .toList();
  }

  private static Job inFirstFormThatFails(
      Harness harness,
      Material material,
      Original found,
      List<Material.Attempt> forms,
      boolean mayTrust)
      throws InterruptedException {
    Original original = found;
    boolean rateIsKnown = original.rate() < 1;
    for (Material.Attempt attempt : forms) {
      Form form = attempt.make().orElse(null);
      if (form == null) {
        continue;
      }
      Job job = of(harness, material, original, form);
      if (mayTrust && harness.input().format().isIr() && Form.isLarge(form.text())) {
        return new Job(harness, material, original, form, job.judge, forms);
      }
      if (job.stillFails()) {
        return job;
      }
      if (!rateIsKnown) {
        rateIsKnown = true;
        original = original.measured(harness, 0);
        job = of(harness, material, original, form);
        if (original.rate() < 1 && job.stillFails()) {
          return job;
        }
      }
    }
    throw original.rate() < 1
        ? Refusal.doesNotFail("the failure showed once, but too seldom after that to be reduced")
        : lostInPrinting(harness.input());
  }

  private static Refusal lostInPrinting(Input input) {
    return Refusal.doesNotFail(
        "the failure is lost when "
            + input.name()
            + " is read and written again. For bitcode, name the folder of the tool's own llvm-as and llvm-dis in --llvm-bin.");
  }

  /**
   * A large module is not run again as it prints, since the first accepted candidate proves as
   * much.
   */
  boolean isTakenOnTrust() {
    return !uncheckedForms.isEmpty();
  }

  private static Job of(Harness harness, Material material, Original original, Form form) {
    Judge judge =
        harness.judge().seeking(original.goal()).encodingWith(form.quick()).atRate(original.rate());
    if (harness.criteria().timeout() == null) {
      judge = judge.within(judge.limits().withTime(patienceAfter(original.trial().run())));
    }
    return new Job(harness, material, original, form, judge, List.of());
  }

  /** Long enough for a busy machine, and short enough that candidates which hang cost little. */
  private static Duration patienceAfter(Run first) {
    return first.time().multipliedBy(5).plusSeconds(2);
  }

  Command command() {
    return original.trial().command();
  }

  boolean stillFails() throws InterruptedException {
    return judge.judge(command(), form.text()) instanceof Verdict.SameFailure;
  }

  /** A crash needs its input, so it is spared this call. */
  private void refuseIfEmptyInputWillDo() throws InterruptedException {
    Goal asked = harness.judge().goal();
    boolean byUser = asked.isScript() || asked.regex() != null;
    if ((!byUser && Kinds.isBug(original.signature())) || original.signature().isHang()) {
      return;
    }
    if (judge.seeking(byUser ? asked : original.goal()).atRate(1).judge(command(), "")
        instanceof Verdict.SameFailure) {
      String cause =
          asked.isScript()
              ? "the script exits with 0 on an empty input too. It must read the file that is its last argument, or "
                  + harness.input().name()
                  + " in its working folder, and test for the failure"
              : byUser
                  ? "the output on an empty input matches `"
                      + asked.regex()
                      + "` too. Give words that only your failure prints"
                  : "the command fails in the same way on an empty input. Check its flags";
      throw Refusal.badInput(
          cause
              + ", or the result would be an empty file."
              + Outputs.quoted(original.trial().run().output()));
    }
  }

  /** What every candidate must meet besides the failure. */
  private List<Condition> conditions(Listener listener) throws InterruptedException {
    List<Condition> conditions = new ArrayList<>();
    if (harness.input().format() == Sample.Format.OPENCL_C) {
      Nonsense.beyond(original.trial(), judge)
          .ifPresentOrElse(
              conditions::add,
              () ->
                  listener.warning(
                      "there is no clang on PATH, so nothing checks that the result is sound C"));
    }
    Command other = harness.passesOn();
    if (other != null) {
      conditions.add(passesOn(harness.tryOriginal(other, harness.judge().limits()), listener));
    }
    return conditions;
  }

  private Condition passesOn(Trial trial, Listener listener) {
    Judge patient =
        harness.criteria().timeout() == null
            ? judge.within(judge.limits().withTime(patienceAfter(trial.run())))
            : judge;
    if (trial.run().succeeded()) {
      return Conditions.passes(patient, trial.command());
    }
    if (original.signature().resembles(trial.diagnosis().signature())) {
      throw Refusal.doesNotFail(
          "the --passes-on command shows the failure too: " + Outputs.answer(trial));
    }
    listener.warning(
        "the --passes-on command fails in another way ("
            + Outputs.answer(trial)
            + "), so it is only asked never to show this failure");
    return Conditions.neverShows(patient, trial.command(), original.signature());
  }

  @Override
  public void close() {
    material.close();
  }
}
