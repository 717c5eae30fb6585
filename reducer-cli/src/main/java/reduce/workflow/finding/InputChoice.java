package reduce.workflow.finding;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import reduce.oracles.Refusal;
import reduce.shell.Command;
import reduce.shell.Mention;
import reduce.workflow.intake.Entry;
import reduce.workflow.intake.Intake;
import reduce.workflow.kinds.Subject;
import reduce.workflow.request.Request;
import reduce.workflow.stored.Showing;

/** Decides which of several inputs is meant. */
public final class InputChoice {
  private static final int MOST_TRIED = 100;
  private static final int MOST_LISTED = 30;

  private InputChoice() {}

  /** The input that {@code --entry} or the command names, or else the only one that fails. */
  public static Entry among(Intake intake, Request request) throws InterruptedException {
    String entry = request.entry();
    if (entry != null) {
      return named(entry, intake);
    }
    if (intake.inputs().size() == 1) {
      return intake.inputs().get(0);
    }
    List<Entry> inCommand = namedBy(request.criteria().command(), intake.inputs());
    if (inCommand.size() == 1) {
      return inCommand.get(0);
    }
    return intake.inputs().stream().allMatch(Entry::isDump)
        ? lastFailing(intake, request)
        : onlyFailing(intake, request);
  }

  /** Of the dumps in a log, the last is the closest to the failure. */
  private static Entry lastFailing(Intake intake, Request request) throws InterruptedException {
    List<Entry> dumps = intake.inputs();
    request.criteria().programsOn(intake.host());
    List<Entry> latestFirst = new ArrayList<>(dumps);
    Collections.reverse(latestFirst);
    List<Examination> runs =
        intake
            .host()
            .pool()
            .mapUntil(
                latestFirst.subList(0, Math.min(MOST_TRIED, dumps.size())),
                dump -> examine(intake, dump, request),
                run -> run.showing() == Showing.FAILS);
    int last = runs.size() - 1;
    return latestFirst.get(runs.get(last).showing() == Showing.FAILS ? last : 0);
  }

  /** The input with its own line ends and odd characters, if the failure needs them. */
  public static Optional<Entry> asSavedIfNeeded(Intake intake, Entry entry, Request request)
      throws InterruptedException {
    Optional<Entry> asSaved = entry.asSaved().map(entry::heldIn);
    boolean isNeeded =
        asSaved.isPresent()
            && examine(intake, entry, request).showing() != Showing.FAILS
            && examine(intake, asSaved.get(), request).showing() == Showing.FAILS;
    return isNeeded ? asSaved : Optional.empty();
  }

  private static Examination examine(Intake intake, Entry entry, Request request)
      throws InterruptedException {
    try {
      Subject subject = new Binding(intake, entry).subject(request);
      return Examination.asPrinted(subject, Examination.firstRun(subject));
    } catch (Refusal refusal) {
      return Examination.refused(refusal);
    }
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
    List<String> words =
        command == null ? List.of() : command.mentions().map(Mention::path).toList();
    List<Entry> byPath =
        inputs.stream().filter(input -> words.stream().anyMatch(input::answersTo)).toList();
    List<String> names = words.stream().map(word -> new File(word).getName()).toList();
    return byPath.isEmpty()
        ? inputs.stream().filter(input -> names.stream().anyMatch(input::answersTo)).toList()
        : byPath;
  }

  private static Entry onlyFailing(Intake intake, Request request) throws InterruptedException {
    List<Entry> inputs = intake.inputs();
    if (inputs.size() > MOST_TRIED) {
      throw choose(intake.given() + " holds " + inputs.size() + " inputs, too many to try", inputs);
    }
    // A missing program would otherwise show once for each input, as the input's fault.
    request.criteria().programsOn(intake.host());
    List<Entry> failing = new ArrayList<>();
    StringBuilder answers = new StringBuilder();
    List<Examination> runs =
        intake.host().pool().map(inputs, input -> examine(intake, input, request));
    for (int at = 0; at < inputs.size(); at++) {
      Entry input = inputs.get(at);
      Examination run = runs.get(at);
      if (run.showing() == Showing.FAILS) {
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
