package reduce.workflow;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import reduce.command.Command;
import reduce.oracles.Refusal;
import reduce.workflow.intake.Entry;
import reduce.workflow.intake.Intake;

/** Decides which of several inputs is meant. */
final class InputChoice {
  private static final int MOST_TRIED = 100;
  private static final int MOST_LISTED = 30;

  private InputChoice() {}

  /** The input that {@code --entry} or the command names, or else the only one that fails. */
  static Entry among(Intake intake, Task task) throws InterruptedException {
    String entry = task.entry();
    if (entry != null) {
      return named(entry, intake);
    }
    if (intake.inputs().size() == 1) {
      return intake.inputs().get(0);
    }
    List<Entry> inCommand = namedBy(task.criteria().command(), intake.inputs());
    return inCommand.size() == 1 ? inCommand.get(0) : onlyFailing(intake, task);
  }

  private static Entry named(String entry, Intake intake) {
    List<Entry> all = intake.everything();
    List<Entry> exact = all.stream().filter(input -> input.name().equals(entry)).toList();
    List<Entry> fitting =
        exact.isEmpty() ? all.stream().filter(input -> input.answersTo(entry)).toList() : exact;
    if (fitting.size() == 1) {
      return fitting.get(0);
    }
    throw fitting.isEmpty()
        ? choose(intake.given() + " has no entry " + entry, all)
        : choose(entry + " could be any of several entries", fitting);
  }

  private static List<Entry> namedBy(@Nullable Command command, List<Entry> inputs) {
    List<String> words = command == null ? List.of() : Requests.operandsRead(command).toList();
    List<Entry> byPath =
        inputs.stream().filter(input -> words.stream().anyMatch(input::answersTo)).toList();
    List<String> names = words.stream().map(word -> new File(word).getName()).toList();
    return byPath.isEmpty()
        ? inputs.stream().filter(input -> names.stream().anyMatch(input::answersTo)).toList()
        : byPath;
  }

  private static Entry onlyFailing(Intake intake, Task task) throws InterruptedException {
    List<Entry> inputs = intake.inputs();
    if (inputs.size() > MOST_TRIED) {
      throw choose(intake.given() + " holds " + inputs.size() + " inputs, too many to try", inputs);
    }
    Preflight.check(task.criteria());
    List<Entry> failing = new ArrayList<>();
    StringBuilder answers = new StringBuilder();
    for (Entry input : inputs) {
      FirstRun run = FirstRun.of(Requests.of(task, intake, input));
      if (run.kind() == FirstRun.Kind.FAILS) {
        failing.add(input);
      }
      answers.append("\n  ").append(input.name()).append(": ").append(run.remark());
    }
    if (failing.isEmpty()) {
      throw Refusal.doesNotFail("no input in " + intake.given() + " fails as asked:" + answers);
    }
    if (failing.size() > 1) {
      throw choose(intake.given() + " holds " + failing.size() + " inputs that fail", failing);
    }
    return failing.get(0);
  }

  private static Refusal choose(String problem, List<Entry> inputs) {
    String options =
        inputs.stream()
            .limit(MOST_LISTED)
            .map(input -> "\n  --entry " + Command.quote(input.name()))
            .collect(joining());
    String rest =
        inputs.size() > MOST_LISTED ? "\n  and " + (inputs.size() - MOST_LISTED) + " more" : "";
    return Refusal.badInput(problem + "; choose one:" + options + rest);
  }
}
