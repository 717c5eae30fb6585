package reduce.workflow.finding;

import static java.util.function.Predicate.not;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import reduce.oracles.UserError;
import reduce.oracles.failure.Diagnosis;
import reduce.oracles.judge.Condition;
import reduce.oracles.judge.Debugger;
import reduce.oracles.judge.Symptom;
import reduce.oracles.judge.Trial;
import reduce.shell.Command;
import reduce.workflow.kinds.LoadedInput;
import reduce.workflow.kinds.Representation;
import reduce.workflow.kinds.TestSetup;
import reduce.workflow.problem.Problem;
import reduce.workflow.problem.Reduced;
import reduce.workflow.request.Listener;

/** Finds a subject's failure and a form in which the input keeps it, and so poses its problem. */
public final class Opening implements AutoCloseable {
  private final TestSetup setup;
  private final LoadedInput loaded;
  private final FirstFailure first;
  private final Symptom symptom;
  private final List<LoadedInput.Attempt> forms;
  private final Listener listener;
  private final Reduced start;

  private Opening(TestSetup setup, LoadedInput loaded, FirstFailure first, Listener listener)
      throws InterruptedException {
    this.setup = setup;
    this.loaded = loaded;
    this.first = first;
    this.listener = listener;
    Trial trial = first.trial();
    Symptom printed = setup.spec().symptomIn(trial);
    List<Condition> closing = new ArrayList<>();
    this.symptom = printed instanceof Symptom.Crash crash ? withFrames(crash, closing) : printed;
    this.forms = loaded.forms(trial);
    Preconditions.refuseIfRejected(symptom, trial, setup.input());
    Problem problem = inFirstFormThatFails(true);
    Preconditions.refuseIfEmptyInputWillDo(problem.demanding(List.of(), closing), trial);
    listener.found(trial.command(), symptom.signatureIn(trial));
    Preconditions.warnIfInputIsAtFault(symptom, trial, listener);
    List<Condition> conditions = new ArrayList<>(loaded.soundness(trial, listener));
    PassesOn.conditionFor(problem, trial, listener).ifPresent(conditions::add);
    this.start = new Reduced(problem.demanding(conditions, closing), trial);
  }

  /**
   * Opens a subject, which runs its command. Nothing is written.
   *
   * @throws UserError if it has no failure that can be reduced
   */
  public static Opening of(TestSetup setup, Listener listener) throws InterruptedException {
    Optional<Command> given = setup.givenCommand();
    Optional<Trial> discovered =
        given.isEmpty() ? Optional.of(Discovery.run(setup).choice(listener)) : Optional.empty();
    Command command = given.orElseGet(() -> discovered.orElseThrow().command());
    LoadedInput loaded = setup.input().kind().open(setup, command);
    try {
      FirstFailure first =
          discovered.isPresent()
              ? new FirstFailure(discovered.get(), 0)
              : FirstFailure.of(command, setup, listener);
      return new Opening(setup, loaded, first, listener);
    } catch (RuntimeException | InterruptedException e) {
      loaded.close();
      throw e;
    }
  }

  /** The problem before any shrinking, with the original's run. */
  public Reduced start() {
    return start;
  }

  /** The problem in a form that is seen to fail, for when the one taken on trust bears no fruit. */
  public Reduced checkedStart() throws InterruptedException {
    loaded.refuseIfMalformed();
    Problem trusted = start.problem();
    return new Reduced(
        inFirstFormThatFails(false).demanding(trusted.conditions(), trusted.closingConditions()),
        first.trial());
  }

  /** A crash with the frames that only gdb shows, which results are then held to. */
  private Symptom withFrames(Symptom.Crash printed, List<Condition> closing)
      throws InterruptedException {
    Trial trial = first.trial();
    Optional<Debugger> debugger = Debugger.neededFor(trial, setup.runner());
    Diagnosis known = (debugger.isPresent() ? debugger.get().traced(trial) : trial).diagnosis();
    if (known.isWeak()) {
      String remedy =
          known.lacksFrames() && debugger.isEmpty()
              ? "Install gdb to hold its frames too."
              : "Check that the result shows yours.";
      listener.warning("the failure says little, so another bug could look the same. " + remedy);
    }
    if (debugger.isPresent() && !known.signature().equals(printed.signature())) {
      closing.add(debugger.get().holding(known.signature()));
    }
    return new Symptom.Crash(known.signature(), printed.regex(), printed.isSame());
  }

  private Problem inFirstFormThatFails(boolean mayTrust) throws InterruptedException {
    OptionalDouble rate =
        first.misses() > 0 ? OptionalDouble.of(first.sampleRate(setup)) : OptionalDouble.empty();
    for (LoadedInput.Attempt attempt : forms) {
      Representation form = attempt.make().orElse(null);
      if (form == null) {
        continue;
      }
      Problem problem =
          new Problem(
              setup,
              loaded,
              form,
              form.document(),
              first.trial().command(),
              symptom,
              List.of(),
              List.of(),
              setup.limitsAfter(first.trial()),
              rate.orElse(1),
              false);
      boolean fails = (mayTrust && problem.isOnTrust()) || fails(problem);
      if (!fails && rate.isEmpty()) {
        rate = OptionalDouble.of(first.sampleRate(setup));
        problem = problem.atRate(rate.getAsDouble());
        fails = problem.rate() < 1 && fails(problem);
      }
      if (fails) {
        Optional.of(form.drawback()).filter(not(String::isEmpty)).ifPresent(listener::warning);
        return problem;
      }
    }
    throw UserError.doesNotFail(
        rate.orElse(1) < 1
            ? "the failure showed once, but too seldom after that to be reduced"
            : "the failure is lost when "
                + setup.input().name()
                + " is read and written again. For bitcode, name the directory of the tool's own llvm-as and llvm-dis in --llvm-bin.");
  }

  private static boolean fails(Problem problem) throws InterruptedException {
    return problem.shows(problem.command(), problem.document().text());
  }

  @Override
  public void close() {
    loaded.close();
  }
}
