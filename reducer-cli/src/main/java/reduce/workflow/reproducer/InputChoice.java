package reduce.workflow.reproducer;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import reduce.oracles.UserError;
import reduce.oracles.judge.FailureSpec;
import reduce.shell.Command;
import reduce.shell.Mention;
import reduce.workflow.intake.InputEntry;
import reduce.workflow.intake.InputExtractor;
import reduce.workflow.request.Request;
import reduce.workflow.stored.CheckStatus;

/** Decides which of several inputs is meant. */
public final class InputChoice {
  private static final int MOST_TRIED = 100;
  private static final int MOST_LISTED = 30;

  private InputChoice() {}

  /** The input that {@code --entry} or the command names, or else the only one that fails. */
  public static InputEntry among(InputExtractor extractor, Request request)
      throws InterruptedException {
    String entry = request.entry();
    if (entry != null) {
      return named(entry, extractor);
    }
    if (extractor.inputs().size() == 1) {
      return extractor.inputs().get(0);
    }
    List<InputEntry> inCommand = namedBy(request.spec().command(), extractor.inputs());
    if (inCommand.size() == 1) {
      return inCommand.get(0);
    }
    return extractor.inputs().stream().allMatch(InputEntry::isDump)
        ? lastFailing(extractor, request)
        : onlyFailing(extractor, request);
  }

  /** Of the dumps in a log, the last is the closest to the failure. */
  private static InputEntry lastFailing(InputExtractor extractor, Request request)
      throws InterruptedException {
    List<InputEntry> dumps = extractor.inputs();
    request.spec().programsOn(extractor.host());
    List<InputEntry> latestFirst = new ArrayList<>(dumps);
    Collections.reverse(latestFirst);
    List<CheckResult> runs =
        extractor
            .host()
            .pool()
            .mapUntil(
                latestFirst.subList(0, Math.min(MOST_TRIED, dumps.size())),
                dump -> screen(extractor, dump, request.spec()),
                run -> run.status() == CheckStatus.FAILS);
    int last = runs.size() - 1;
    return latestFirst.get(runs.get(last).status() == CheckStatus.FAILS ? last : 0);
  }

  /** Runs one of many inputs. One that cannot be run stops nothing. */
  public static CheckResult screen(InputExtractor extractor, InputEntry entry, FailureSpec spec)
      throws InterruptedException {
    try {
      return Reproducer.of(extractor, entry, spec).screen();
    } catch (UserError error) {
      return CheckResult.refused(error);
    }
  }

  private static InputEntry named(String entry, InputExtractor extractor) {
    List<InputEntry> all = extractor.everything();
    List<InputEntry> exact = all.stream().filter(input -> input.name().equals(entry)).toList();
    List<InputEntry> fitting =
        exact.isEmpty() ? all.stream().filter(input -> input.answersTo(entry)).toList() : exact;
    if (fitting.size() == 1) {
      return fitting.get(0);
    }
    throw fitting.isEmpty()
        ? choose(extractor.given() + " has no entry " + entry, all)
        : choose(entry + " could be any of several entries", fitting);
  }

  private static List<InputEntry> namedBy(@Nullable Command command, List<InputEntry> inputs) {
    List<String> words =
        command == null ? List.of() : command.mentions().map(Mention::path).toList();
    List<InputEntry> byPath =
        inputs.stream().filter(input -> words.stream().anyMatch(input::answersTo)).toList();
    List<String> names = words.stream().map(word -> new File(word).getName()).toList();
    return byPath.isEmpty()
        ? inputs.stream().filter(input -> names.stream().anyMatch(input::answersTo)).toList()
        : byPath;
  }

  private static InputEntry onlyFailing(InputExtractor extractor, Request request)
      throws InterruptedException {
    List<InputEntry> inputs = extractor.inputs();
    if (inputs.size() > MOST_TRIED) {
      throw choose(
          extractor.given() + " holds " + inputs.size() + " inputs, too many to try", inputs);
    }
    // A missing program would otherwise show once for each input, as the input's fault.
    request.spec().programsOn(extractor.host());
    List<InputEntry> failing = new ArrayList<>();
    StringBuilder answers = new StringBuilder();
    List<CheckResult> runs =
        extractor.host().pool().map(inputs, input -> screen(extractor, input, request.spec()));
    for (int at = 0; at < inputs.size(); at++) {
      InputEntry input = inputs.get(at);
      CheckResult run = runs.get(at);
      if (run.status() == CheckStatus.FAILS) {
        failing.add(input);
      }
      answers.append("\n  ").append(input.name()).append(": ").append(run.remark());
    }
    if (failing.isEmpty()) {
      throw UserError.doesNotFail(
          "no input in " + extractor.given() + " fails as asked:" + answers);
    }
    if (failing.size() > 1) {
      throw choose(extractor.given() + " holds " + failing.size() + " inputs that fail", failing);
    }
    return failing.get(0);
  }

  private static UserError choose(String problem, List<InputEntry> inputs) {
    String options =
        inputs.stream()
            .limit(MOST_LISTED)
            .map(input -> "\n  --entry " + Command.quote(input.name()))
            .collect(joining());
    String rest =
        inputs.size() > MOST_LISTED ? "\n  and " + (inputs.size() - MOST_LISTED) + " more" : "";
    return UserError.badInput(problem + "; choose one:" + options + rest);
  }
}
