package reduce.bench.passes;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import reduce.engine.Cache;
import reduce.engine.Language;
import reduce.engine.Shrinker;
import reduce.engine.Verdict;
import reduce.oracles.host.Host;
import reduce.oracles.judge.FailureSpec;
import reduce.oracles.process.TestCase;
import reduce.shell.Command;
import reduce.workflow.Workflow;
import reduce.workflow.intake.InputExtractor;
import reduce.workflow.kinds.Document;
import reduce.workflow.reproducer.InputChoice;
import reduce.workflow.reproducer.Reproducer;
import reduce.workflow.reproducer.Reproduction;
import reduce.workflow.request.Listener;
import reduce.workflow.request.VerdictScope;
import reduce.workflow.stored.Journal;

/** Searches on one case of a corpus. They share their verdicts, so only new candidates are run. */
record CaseSearch(Reproduction start, Cache verdicts) {
  /**
   * What one search made.
   *
   * @param calls how many it would have taken with no verdict known
   * @param asked the passes that had an edit in any candidate
   */
  record Result(String text, long tokens, int calls, Set<String> asked) {}

  static CaseSearch of(Path directory, Host host, Journal journal)
      throws IOException, InterruptedException {
    FailureSpec spec =
        FailureSpec.NONE.withCommands(
            Command.parse(setting(directory, "COMMAND").orElseThrow()), null);
    String input = setting(directory, "INPUT").orElseThrow();
    try (InputExtractor extractor = InputExtractor.of(host.in(directory), Workflow.KINDS, input)) {
      Reproducer reproducer =
          Reproducer.of(extractor, new InputChoice(extractor, spec).choose(null), spec);
      Reproduction start = reproducer.reproduce(new Listener() {});
      VerdictScope scope =
          new VerdictScope(
              List.of(), start.signature(), start.command().toString(), 1, false, false);
      return new CaseSearch(start, journal.verdicts(scope));
    }
  }

  static Optional<String> setting(Path directory, String name) throws IOException {
    Matcher line =
        Pattern.compile("(?m)^" + name + "=('?)(.+)\\1$")
            .matcher(Files.readString(directory.resolve("case.env")));
    return line.find() ? Optional.of(line.group(2)) : Optional.empty();
  }

  String language() {
    return start.document().language().getClass().getSimpleName();
  }

  List<String> passNames() {
    return new WatchedLanguage<>(start.document().language(), Set.of()).passNames().toList();
  }

  Result without(Set<String> passes) throws InterruptedException {
    return search(start.document(), passes);
  }

  private <D> Result search(Document<D> document, Set<String> leftOut) throws InterruptedException {
    return search(document.language(), document.value(), leftOut);
  }

  private <D, C> Result search(Language<D, C> whole, D document, Set<String> leftOut)
      throws InterruptedException {
    WatchedLanguage<D, C> language = new WatchedLanguage<>(whole, leftOut);
    Set<String> candidates = new HashSet<>();
    Set<String> asked = new TreeSet<>();
    WatchedLanguage.Made<D> result =
        new Shrinker(this::judge, verdicts, 1)
            .shrink(
                language,
                new WatchedLanguage.Made<>(document, Set.of()),
                answer -> {
                  candidates.add(answer.text());
                  asked.addAll(language.passesBehind(answer.text()));
                });
    return new Result(
        language.print(result), language.size(result).tokens(), candidates.size(), asked);
  }

  private Verdict judge(String candidate) throws InterruptedException {
    Optional<TestCase> testCase = start.testCaseOf(candidate, start.representation().quick());
    return testCase.isPresent()
        ? start.failure().judge(testCase.get()).verdict()
        : new Verdict.Invalid("malformed");
  }
}
