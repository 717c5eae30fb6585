package reduce.workflow.anonymise;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import reduce.oracles.Encoder;
import reduce.oracles.host.Host;
import reduce.oracles.kernel.DeviceStage;
import reduce.oracles.process.TestFile;
import reduce.shell.Command;
import reduce.words.CommandWords;
import reduce.words.Grain;
import reduce.words.Replacements;
import reduce.words.Vocabulary;
import reduce.words.Word;
import reduce.workflow.reduction.ResultNames;

/** Tries a draft without each word of the user's, in all of its files and commands at once. */
record WordReplacer(DraftSearch search, List<String> implicitOutputs) {
  /** The words that a text defines are seldom needed, so all of them together have this risk. */
  private static final double RISK_OF_OWN = 0.2;

  /** Any other may be a builtin that the vocabulary lacks. */
  private static final double RISK_OF_SHARED = 0.15;

  CaseDraft replace(CaseDraft start) throws InterruptedException {
    CaseDraft draft = start;
    for (Grain grain : Grain.values()) {
      draft = replace(draft, grain);
    }
    return draft;
  }

  /** The words that are left, as they stand in the draft, also in the flags that had to be kept. */
  List<String> leftIn(CaseDraft draft) {
    return wordsOf(draft, false)
        .filter(Word::isUsers)
        .flatMap(Grain.RUNS::split)
        .map(Word::text)
        .filter(not(Vocabulary::isPlain))
        .distinct()
        .toList();
  }

  private CaseDraft replace(CaseDraft draft, Grain grain) throws InterruptedException {
    List<Word> words = wordsOf(draft, search.keepsCommand()).flatMap(grain::split).toList();
    Stream<String> texts =
        Stream.of(
                draft.texts().map(ReducedFile::text),
                draft.files().map(TestFile::name),
                commandsOf(draft).map(Command::toString))
            .flatMap(some -> some);
    Replacements all = Replacements.of(words, texts);
    Set<String> own = words.stream().filter(Word::isOwn).map(Word::text).collect(toSet());
    Map<String, Double> risks = new LinkedHashMap<>();
    all.byWord()
        .keySet()
        .forEach(
            word ->
                risks.put(word, own.contains(word) ? RISK_OF_OWN / own.size() : RISK_OF_SHARED));
    return search.choose(
        "replace-words",
        draft,
        risks,
        chosen ->
            replaced(draft, all.only(chosen::contains), grain)
                .inMessages(
                    all.only(word -> chosen.contains(word) && own.contains(word))::inMessage));
  }

  private CaseDraft replaced(CaseDraft draft, Replacements chosen, Grain grain)
      throws Encoder.Malformed, InterruptedException {
    BiFunction<String, List<Word>, String> replace =
        (text, words) -> chosen.in(text, words.stream().flatMap(grain::split));
    UnaryOperator<String> rename = name -> replace.apply(name, CommandWords.inPath(name, 0));
    List<ReducedFile> reduced = new ArrayList<>();
    for (ReducedFile file : draft.reduced()) {
      reduced.add(
          file.withText(replace.apply(file.text(), file.words())).named(rename.apply(file.name())));
    }
    List<TestFile> unreduced =
        draft.unreduced().stream()
            .map(file -> new TestFile(rename.apply(file.name()), file.bytes()))
            .toList();
    ReducedFile input = draft.input();
    CommandWords inCommands = commandWordsOf(draft, search.keepsCommand());
    return draft
        .withInput(input.withText(replace.apply(input.text(), input.words())))
        .withFiles(reduced, unreduced)
        .inCommands(command -> inCommands.rewrite(command, replace));
  }

  private Stream<Word> wordsOf(CaseDraft draft, boolean keepsFlags) {
    return Stream.concat(
            draft.texts().map(ReducedFile::words),
            commandsOf(draft).map(commandWordsOf(draft, keepsFlags)::in))
        .flatMap(List::stream);
  }

  private Stream<Command> commandsOf(CaseDraft draft) {
    return search.base().setup().with(draft.searched().command()).map(draft.renaming());
  }

  /** Programs and scripts keep their names, and a report cuts a local path down anyway. */
  private CommandWords commandWordsOf(CaseDraft draft, boolean keepsFlags) {
    Host host = search.base().host();
    Set<String> files = draft.files().map(TestFile::name).collect(toSet());
    Set<String> local =
        draft.testCase().others().stream()
            .map(TestFile::name)
            .filter(not(files::contains))
            .collect(toSet());
    List<String> ofDevice =
        draft.searched().command().stages().stream()
            .filter(stage -> DeviceStage.of(stage).isPresent())
            .flatMap(stage -> stage.arguments().stream().limit(2))
            .toList();
    Predicate<String> isLeftAlone =
        word ->
            word.contains("/")
                ? !files.contains(word.replaceFirst("^\\./", ""))
                    && host.directory().resolve(word.split(":", -1)[0]).toFile().exists()
                : local.contains(word)
                    || implicitOutputs.contains(word)
                    || ofDevice.contains(word)
                    || ResultNames.isResult(word)
                    || host.builds().programs().find(word).isPresent();
    return new CommandWords(isLeftAlone, keepsFlags);
  }
}
