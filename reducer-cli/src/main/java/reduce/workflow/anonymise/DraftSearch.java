package reduce.workflow.anonymise;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import reduce.engine.Cache;
import reduce.engine.Verdict;
import reduce.oracles.ByteText;
import reduce.oracles.Encoder;
import reduce.oracles.judge.Failure;
import reduce.oracles.judge.Trial;
import reduce.oracles.process.TestCase;
import reduce.shell.Command;
import reduce.workflow.kinds.Document;
import reduce.workflow.reduction.EngineRunner;
import reduce.workflow.reduction.SourceBudget;
import reduce.workflow.reproducer.Reproduction;

/**
 * Holds changes to a draft to the failure of its step.
 *
 * @param isStrict whether they get the closing check, which a stopped run has no time for
 * @param keepsCommand whether the input must still fail under the user's own command and files
 */
record DraftSearch(EngineRunner engine, Reproduction base, boolean isStrict, boolean keepsCommand) {
  /** Makes a draft of a choice or of a text, unless that is malformed. */
  @FunctionalInterface
  interface Change<T> {
    CaseDraft with(T choice) throws Encoder.Malformed, InterruptedException;
  }

  /** The draft with as many of some changes, given with their risks, as the failure allows. */
  <T> CaseDraft choose(String name, CaseDraft draft, Map<T, Double> risks, Change<Set<T>> change)
      throws InterruptedException {
    if (risks.isEmpty()) {
      return draft;
    }
    List<T> all = List.copyOf(risks.keySet());
    Choices choices = new Choices(name, List.copyOf(risks.values()));
    Change<String> ofText =
        text -> change.with(choices.parse(text).stream().map(all::get).collect(toSet()));
    Document<?> none = Document.of(choices, Set.of());
    String chosen =
        engine
            .shrink(none, subjectOf(draft) + name + all, text -> judge(ofText, text))
            .orElseThrow()
            .text();
    return chosen.isEmpty() ? draft : accepted(ofText, chosen);
  }

  /** What a search makes of one more file of a draft, unless its budget ends first. */
  Optional<Document<?>> shrink(CaseDraft draft, ReducedFile file, SourceBudget budget)
      throws InterruptedException {
    DraftSearch quick = new DraftSearch(engine, base, false, false);
    Change<String> change = text -> draft.with(file.withText(text));
    return engine
        .within(budget)
        .shrink(file.document(), subjectOf(draft) + file.name(), text -> quick.judge(change, text))
        .map(document -> document);
  }

  <T> Optional<CaseDraft> ifAccepted(Change<T> change, T choice) throws InterruptedException {
    return judge(change, choice) instanceof Verdict.SameFailure
        ? Optional.of(accepted(change, choice))
        : Optional.empty();
  }

  private static <T> CaseDraft accepted(Change<T> change, T choice) throws InterruptedException {
    try {
      return change.with(choice);
    } catch (Encoder.Malformed malformed) {
      throw new IllegalStateException("a candidate that was accepted is malformed", malformed);
    }
  }

  private <T> Verdict judge(Change<T> change, T choice) throws InterruptedException {
    try {
      CaseDraft draft = change.with(choice);
      Verdict verdict = judge(draft, draft.testCase());
      if (!(verdict instanceof Verdict.SameFailure) || changesInputAlone(draft)) {
        return verdict;
      } else if (acceptsAnything(draft)) {
        return new Verdict.Invalid("an input without the failure would count too");
      }
      byte[] input = draft.input().bytes();
      return keepsCommand && !Arrays.equals(input, draft.searched().input().bytes())
          ? judge(draft, draft.searched().withInput(input))
          : verdict;
    } catch (Encoder.Malformed malformed) {
      return new Verdict.Invalid(String.valueOf(malformed.getMessage()));
    }
  }

  private boolean changesInputAlone(CaseDraft draft) {
    return draft.files().findAny().isEmpty()
        && draft.renaming().apply(base.command()).equals(base.command());
  }

  /**
   * An argument or a file may be what a script looks for, and without it the test means nothing.
   */
  private boolean acceptsAnything(CaseDraft draft) throws InterruptedException {
    Optional<TestCase> neighbour =
        isScripted()
            ? base.testCaseOf(engine.checkpoint().neighbour(), base.representation().quick())
            : Optional.empty();
    return neighbour.isPresent()
        && base.failure().isShownBy(draft.testCase().withInput(neighbour.get().input().bytes()))
        && !base.failure().isShownBy(neighbour.get());
  }

  /** Whether more than known tools decide what counts as the failure. */
  private boolean isScripted() {
    return !base.command().stages().stream()
        .allMatch(stage -> base.host().toolbox().knows(stage.program()));
  }

  private Verdict judge(CaseDraft draft, TestCase testCase) throws InterruptedException {
    Verdict verdict = new Verdict.Passes();
    for (Failure failure : failuresOf(draft)) {
      if (!(verdict instanceof Verdict.SameFailure)) {
        Failure closing = failure.closingWith(engine.checkpoint().onFlags());
        verdict = (isStrict ? closing.confirm(testCase) : failure.judge(testCase)).verdict();
      }
    }
    return verdict;
  }

  /** The draft with a run that has none of the flags that a reduction adds, if it fails so. */
  Optional<Reproduction> runAlone(CaseDraft draft) throws InterruptedException {
    for (Failure failure : failuresOf(draft)) {
      Optional<Trial> shown = failure.withoutOurFlags(draft.testCase());
      if (shown.isPresent()) {
        return Optional.of(base.with(failure).with(draft.input().document(), shown.get()));
      }
    }
    return Optional.empty();
  }

  /** Whether more runs of a draft give the failure a new rate, which the step then holds. */
  boolean turnsOutFlaky(CaseDraft draft, boolean hasShown) throws InterruptedException {
    // A message that quotes the new names has not come by chance.
    if (!isStrict || failuresOf(draft).size() > 1) {
      return false;
    }
    Failure assumed = base.failure();
    Failure measured =
        engine.recheck("words-", assumed, draft.testCase(), draft.input().document(), hasShown, 0);
    if (measured.rate().equals(assumed.rate())) {
      return false;
    }
    engine.checkpoint().hold(base.with(measured));
    return true;
  }

  private List<Failure> failuresOf(CaseDraft draft) {
    Failure own = base.failure();
    return Stream.concat(own.reworded(draft.rewording()).stream(), Stream.of(own)).toList();
  }

  private String subjectOf(CaseDraft draft) {
    Stream<String> files =
        Stream.concat(Stream.of(draft.input().file()), draft.files())
            .map(file -> file.name() + " " + Cache.digest(ByteText.asText(file.bytes())));
    Stream<String> commands =
        base.setup().with(base.command()).map(draft.renaming()).map(Command::toString);
    return Stream.concat(files, commands).collect(joining("\n", isStrict + "\n", "\n"));
  }
}
