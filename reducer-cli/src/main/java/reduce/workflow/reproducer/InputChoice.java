package reduce.workflow.reproducer;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import reduce.oracles.UserError;
import reduce.oracles.failure.FailureKinds;
import reduce.oracles.judge.FailureSpec;
import reduce.shell.Command;
import reduce.shell.Mention;
import reduce.workflow.intake.InputEntry;
import reduce.workflow.intake.InputExtractor;
import reduce.workflow.stored.CheckStatus;

/** Decides which of several inputs is meant. */
public record InputChoice(InputExtractor extractor, FailureSpec spec) {
  private static final int MOST_TRIED = 100;
  private static final int MOST_LISTED = 30;

  /** The input that {@code --entry} or the command names, or else the only one that fails. */
  public InputEntry choose(@Nullable String entry) throws InterruptedException {
    if (entry != null) {
      return named(entry);
    }
    if (extractor.inputs().size() == 1) {
      return extractor.inputs().get(0);
    }
    List<InputEntry> inCommand = namedBy(spec.command(), extractor.inputs());
    if (inCommand.size() == 1) {
      return inCommand.get(0);
    }
    // A missing program would otherwise show once for each input, as the input's fault.
    spec.programsOn(extractor.host());
    return extractor.inputs().stream().allMatch(InputEntry::isDump) ? lastFailing() : onlyFailing();
  }

  /** Of the dumps in a log, the last is the closest to the failure. */
  private InputEntry lastFailing() throws InterruptedException {
    List<InputEntry> dumps = extractor.inputs();
    List<InputEntry> latestFirst = new ArrayList<>(dumps);
    Collections.reverse(latestFirst);
    List<InputEntry> tried = latestFirst.subList(0, Math.min(MOST_TRIED, dumps.size()));
    List<CheckResult> runs =
        extractor
            .host()
            .pool()
            .mapUntil(tried, this::screen, run -> run.status() == CheckStatus.FAILS);
    int last = runs.size() - 1;
    return latestFirst.get(runs.get(last).status() == CheckStatus.FAILS ? last : 0);
  }

  /** Runs one of many inputs. One that cannot be run stops nothing. */
  private CheckResult screen(InputEntry entry) throws InterruptedException {
    try {
      return Reproducer.of(extractor, entry, spec).screen().result();
    } catch (UserError error) {
      return CheckResult.refused(error);
    }
  }

  private InputEntry named(String entry) {
    List<InputEntry> all = extractor.everything();
    List<InputEntry> exact = all.stream().filter(input -> input.name().equals(entry)).toList();
    List<InputEntry> fitting =
        exact.isEmpty() ? all.stream().filter(input -> input.answersTo(entry)).toList() : exact;
    if (fitting.size() == 1) {
      return fitting.get(0);
    }
    throw fitting.isEmpty()
        ? askUser(extractor.given() + " has no entry " + entry, all)
        : askUser(entry + " could be any of several entries", fitting);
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

  private InputEntry onlyFailing() throws InterruptedException {
    List<InputEntry> inputs = extractor.inputs();
    if (inputs.size() > MOST_TRIED) {
      throw askUser(
          extractor.given() + " holds " + inputs.size() + " inputs, too many to try", inputs);
    }

    List<InputEntry> failing = new ArrayList<>();
    List<InputEntry> bugs = new ArrayList<>();
    StringBuilder answers = new StringBuilder();
    List<CheckResult> runs = extractor.host().pool().map(inputs, this::screen);
    for (int at = 0; at < inputs.size(); at++) {
      InputEntry input = inputs.get(at);
      CheckResult run = runs.get(at);
      if (run.status() == CheckStatus.FAILS) {
        failing.add(input);
        run.signature().filter(FailureKinds::isBug).ifPresent(any -> bugs.add(input));
      }
      answers.append("\n  ").append(input.name()).append(": ").append(run.remark());
    }
    if (failing.isEmpty()) {
      throw UserError.doesNotFail(
          "no input in " + extractor.given() + " fails as asked:" + answers);
    }
    // A block in another language fails too, but only with an ordinary error.
    if (bugs.size() == 1 && inputs.stream().allMatch(InputEntry::isExcerpt)) {
      return bugs.get(0);
    }
    if (failing.size() > 1) {
      throw askUser(extractor.given() + " holds " + failing.size() + " inputs that fail", failing);
    }
    return failing.get(0);
  }

  private static UserError askUser(String problem, List<InputEntry> inputs) {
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
