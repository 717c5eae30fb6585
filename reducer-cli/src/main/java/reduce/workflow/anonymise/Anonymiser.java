package reduce.workflow.anonymise;

import static java.util.function.Predicate.not;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import reduce.oracles.process.TestFile;
import reduce.shell.CommandLanguage;
import reduce.workflow.files.FileNames;
import reduce.workflow.kinds.Document;
import reduce.workflow.kinds.InputKinds;
import reduce.workflow.kinds.NamedFiles;
import reduce.workflow.kinds.TestSetup;
import reduce.workflow.privacy.ResponseFiles;
import reduce.workflow.reduction.Checkpoint;
import reduce.workflow.reduction.EngineRunner;
import reduce.workflow.reduction.StepResult;
import reduce.workflow.reproducer.Evidence;
import reduce.workflow.reproducer.Reproduction;

/**
 * Takes out of a step's result all of the user's that the failure does not need: flags, other
 * files, comments, and every name and string. Each change is tried, as any other candidate is.
 */
public final class Anonymiser {
  private static final double RISK_OF_A_MACRO = 0.02;
  private static final double RISK_OF_A_FLAG = 0.1;
  private static final CommandLanguage COMMANDS = new CommandLanguage();

  private final StepResult found;
  private final DraftSearch search;
  private final InputKinds kinds;
  private final TestSetup setup;

  /** An anonymiser for a step's result, whose search may have been stopped. */
  public Anonymiser(
      EngineRunner engine,
      StepResult found,
      InputKinds kinds,
      boolean isFinished,
      boolean keepCommand) {
    this.found = found;
    this.search = new DraftSearch(engine, found.confirmed(), isFinished, keepCommand);
    this.kinds = kinds;
    this.setup = found.confirmed().setup();
  }

  /**
   * The test case that may be published.
   *
   * @param areFlagsReduced whether each flag of the command has been tried without already
   */
  public ReducedCase run(boolean areFlagsReduced) throws InterruptedException {
    OtherFiles files = new OtherFiles(search, kinds);
    CaseDraft local = start();
    CaseDraft gathered = files.gather(local);
    // A file that cannot be moved cannot be reduced either.
    CaseDraft draft =
        gathered.equals(local) ? local : search.ifAccepted(any -> gathered, "").orElse(local);
    Stream<TestFile> unmoved = draft.equals(local) ? files.dataOf(local).stream() : Stream.empty();

    draft = dropFlags(draft, areFlagsReduced && draft.files().findAny().isEmpty());
    WordReplacer words = new WordReplacer(search, implicitOutputs());
    draft = words.replace(files.reduce(files.dropNeedless(draft)));

    CaseDraft named = withPlainName(draft);
    Optional<Reproduction> shown = search.runAlone(named);
    // A script may look for the input under the name that it had.
    boolean needsName = shown.isEmpty() && search.ifAccepted(any -> named, "").isEmpty();
    CaseDraft last = needsName ? draft : named;
    shown = shown.isPresent() ? shown : search.runAlone(last);
    if (search.turnsOutFlaky(last, shown.isPresent())) {
      // Chance may have decided which changes were accepted.
      StepResult measured = search.engine().checkpoint().result();
      return new Anonymiser(search.engine(), measured, kinds, true, search.keepsCommand())
          .run(areFlagsReduced);
    }
    return new ReducedCase(
        hold(last, shown),
        last.reduced(),
        files.scriptsOf(last),
        Stream.concat(unmoved, last.unreduced().stream()).map(TestFile::name).toList(),
        words.leftIn(last));
  }

  private CaseDraft start() {
    Reproduction base = found.confirmed();
    Document<?> document =
        found.text().equals(base.document().text())
            ? base.document()
            : Document.tolerant(base.document().language(), found.text());
    TestFile input = found.testCase().input();
    return CaseDraft.of(
            found.testCase(),
            new ReducedFile(
                input.name(), found.kind(), document, base.representation().exact(), input.bytes()))
        .inCommands(command -> ResponseFiles.spelledOut(command, setup.host()));
  }

  /** The outputs that a tool names after its input, and that change their names with it. */
  private List<String> implicitOutputs() {
    return setup
        .with(found.command())
        .flatMap(command -> new NamedFiles(setup).implicitOutputs(command).stream())
        .toList();
  }

  private CaseDraft withPlainName(CaseDraft draft) {
    String stem = FileNames.stem(found.toolInput());
    Map<String, String> outputs = new HashMap<>();
    implicitOutputs().forEach(output -> outputs.put(output, stem + FileNames.suffix(output)));
    return draft
        .withInput(draft.input().named(found.toolInput()))
        .inCommands(command -> OtherFiles.moved(command, outputs));
  }

  /** The {@code --passes-on} command keeps the flags that may be why it succeeds. */
  private CaseDraft dropFlags(CaseDraft draft, boolean areReduced) throws InterruptedException {
    if (search.keepsCommand() || setup.spec().isScript()) {
      return draft;
    }
    List<List<String>> failing = COMMANDS.flagsOf(draft.renaming().apply(found.command()));
    List<List<String>> tried = areReduced ? COMMANDS.flagsOf(found.command()) : List.of();
    List<List<String>> given =
        COMMANDS.flagsOf(draft.renaming().apply(search.engine().checkpoint().start().command()));
    Stream<List<String>> passing =
        Stream.ofNullable(setup.spec().passesOn())
            .flatMap(command -> COMMANDS.flagsOf(draft.renaming().apply(command)).stream())
            .filter(flag -> given.contains(flag) || isMacroOrVariable(flag));
    Map<List<String>, Double> risks = new LinkedHashMap<>();
    Stream.concat(failing.stream(), passing)
        .filter(not(tried::contains))
        .forEach(
            flag -> risks.put(flag, isMacroOrVariable(flag) ? RISK_OF_A_MACRO : RISK_OF_A_FLAG));
    return search.choose(
        "drop-flags",
        draft,
        risks,
        flags -> draft.inCommands(command -> COMMANDS.without(command, flags::contains)));
  }

  private static boolean isMacroOrVariable(List<String> flag) {
    return flag.get(0).matches("(?s)(?:-[DUI]|-Wp,|-include|-isystem|[^-]).*");
  }

  /** The report quotes a run of the very files that it has, or else none. */
  private StepResult hold(CaseDraft draft, Optional<Reproduction> shown)
      throws InterruptedException {
    Checkpoint checkpoint = search.engine().checkpoint();
    if (shown.isPresent()) {
      return checkpoint.holdAnonymous(
          shown.get(), Evidence.of(shown.get().failure(), shown.get().trial()));
    }
    Reproduction base = found.confirmed();
    return checkpoint.holdAnonymous(
        base.with(draft.input().document(), base.trial().of(draft.testCase())),
        found.evidence().withoutOutput());
  }
}
