package reduce.workflow.anonymise;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toCollection;

import java.io.File;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.oracles.ByteText;
import reduce.oracles.UserError;
import reduce.oracles.judge.Trial;
import reduce.oracles.process.TestFile;
import reduce.shell.Command;
import reduce.shell.Mention;
import reduce.shell.Stage;
import reduce.workflow.files.FileNames;
import reduce.workflow.kinds.Document;
import reduce.workflow.kinds.Input;
import reduce.workflow.kinds.InputKind;
import reduce.workflow.kinds.InputKinds;
import reduce.workflow.kinds.LoadedInput;
import reduce.workflow.kinds.NamedFiles;
import reduce.workflow.kinds.Representation;
import reduce.workflow.kinds.TestSetup;
import reduce.workflow.reduction.ResultNames;
import reduce.workflow.reduction.SourceBudget;

/** Takes the files that a command reads into a draft, and drops or reduces each of them. */
final class OtherFiles {
  private static final double RISK_OF_DROPPING = 0.3;

  private final DraftSearch search;
  private final InputKinds kinds;
  private final TestSetup setup;
  private final NamedFiles named;

  /** The files that only an {@code #include} names. Each goes when the last of those does. */
  private final Set<String> headers = new HashSet<>();

  OtherFiles(DraftSearch search, InputKinds kinds) {
    this.search = search;
    this.kinds = kinds;
    this.setup = search.base().setup();
    this.named = new NamedFiles(setup);
  }

  List<TestFile> scriptsOf(CaseDraft draft) {
    Command command = draft.searched().command();
    return named.in(command).stream().filter(file -> named.isScript(file, command)).toList();
  }

  /** The data files that the commands name, as they were at the start. A program is no data. */
  List<TestFile> dataOf(CaseDraft draft) {
    List<TestFile> atStart = draft.searched().others();
    return setup
        .with(draft.searched().command())
        .flatMap(
            command -> named.in(command).stream().filter(file -> !named.isScript(file, command)))
        .map(
            file ->
                atStart.stream()
                    .filter(old -> old.name().equals(file.name()))
                    .findAny()
                    .orElse(file))
        .filter(file -> !ByteText.asText(file.bytes()).startsWith("\177ELF"))
        .toList();
  }

  /** The draft with every such file and header in its working directory. */
  CaseDraft gather(CaseDraft start) {
    Map<String, TestFile> files = new LinkedHashMap<>();
    Map<String, String> moved = new LinkedHashMap<>();
    Headers finder = new Headers(setup, start.renaming().apply(start.searched().command()));
    finder.add(start.input().text(), "", setup.input().home());
    for (TestFile file : dataOf(start)) {
      String name = new File(file.name()).getName();
      while (files.containsKey(name) || ResultNames.isResult(name)) {
        name = "_" + name;
      }
      if (moved.putIfAbsent(file.name(), name) == null) {
        files.put(name, new TestFile(name, file.bytes()));
        Path path = setup.host().directory().resolve(file.name());
        finder.add(ByteText.asText(file.bytes()), "", FileNames.directoryOf(path));
      }
    }
    for (TestFile header : finder.found()) {
      if (files.putIfAbsent(header.name(), header) == null) {
        headers.add(header.name());
      }
    }
    CaseDraft gathered =
        start
            .withFiles(List.of(), List.copyOf(files.values()))
            .withholding(moved.keySet())
            .withholding(files.keySet());
    outputsInDirectories(start.searched().command())
        .forEach(output -> moved.putIfAbsent(output.path(), output.name()));
    if (files.isEmpty() && moved.isEmpty()) {
      return start;
    }
    finder.searchedDirectories().forEach(directory -> moved.put(directory, "."));
    return gathered.inCommands(command -> moved(command, moved));
  }

  /** The outputs that have kept their directory, and the files that tools name after them. */
  private static Stream<Mention> outputsInDirectories(Command command) {
    return command.outputs().stream()
        .filter(output -> output.matches("[^$]*/[^$]*"))
        .flatMap(
            output ->
                Stream.concat(Stream.of(new Mention("", output)), command.mentions())
                    .filter(word -> word.liesBeside(output))
                    .filter(word -> FileNames.stem(word.name()).equals(FileNames.stem(output))));
  }

  /** A command with other paths in the place of some. */
  static Command moved(Command command, Map<String, String> paths) {
    return command.mapStages(
        stage ->
            Mention.rewrite(
                stage,
                word ->
                    paths.containsKey(word.path())
                        ? (isSourced(word, stage) ? "./" : word.flag()) + paths.get(word.path())
                        : word.toString()));
  }

  /** The shell looks for such a file on PATH, unless its name has a slash. */
  private static boolean isSourced(Mention word, Stage stage) {
    return stage.isShell()
        && Pattern.compile("(?<![\\w.])(?:\\.|source) +[\"']?" + Pattern.quote(word.path()))
            .matcher(stage.words().get(2))
            .find();
  }

  /** Drops the files that the command no longer names, or that are left from an earlier run. */
  CaseDraft dropNeedless(CaseDraft draft) throws InterruptedException {
    Map<String, Double> risks = new LinkedHashMap<>();
    draft
        .files()
        .map(TestFile::name)
        .filter(not(headers::contains))
        .forEach(name -> risks.put(name, RISK_OF_DROPPING));
    return search.choose("drop-files", draft, risks, names -> draft.without(names::contains));
  }

  /** Reduces one file after another, and drops the headers that none of them includes any more. */
  CaseDraft reduce(CaseDraft start) throws InterruptedException {
    CaseDraft draft = start;
    Set<String> left = start.files().map(TestFile::name).collect(toCollection(HashSet::new));
    for (Optional<TestFile> next = nextOf(draft, left);
        next.isPresent();
        next = nextOf(draft, left)) {
      left.remove(next.get().name());
      draft = reduce(draft, next.get());
    }
    return draft.without(left::contains);
  }

  private Optional<TestFile> nextOf(CaseDraft draft, Set<String> left) {
    Set<String> included =
        draft
            .files()
            .filter(file -> !left.contains(file.name()))
            .flatMap(file -> Headers.placesNamedBy(ByteText.asText(file.bytes()), file.name()))
            .collect(toCollection(HashSet::new));
    Headers.placesNamedBy(draft.input().text(), "").forEach(included::add);
    return draft
        .files()
        .filter(file -> left.contains(file.name()))
        .filter(file -> !headers.contains(file.name()) || included.contains(file.name()))
        .findFirst();
  }

  private CaseDraft reduce(CaseDraft draft, TestFile file) throws InterruptedException {
    InputKind own = setup.input().kind();
    InputKind kind =
        own.takes(FileNames.suffix(file.name())) ? own : kinds.of(file.name(), file.bytes());
    search
        .engine()
        .statistics()
        .note("the failure needs " + file.name() + ", so that is reduced too");
    try {
      return reduce(draft, file, kind);
    } catch (UserError notOfThatKind) {
      return reduce(draft, file, kinds.plainText());
    }
  }

  private CaseDraft reduce(CaseDraft draft, TestFile file, InputKind kind)
      throws InterruptedException {
    // Nothing can find the words in a binary of an unknown format.
    if (!kind.isParsed() && ByteText.asText(file.bytes()).contains("\0")) {
      return draft;
    }
    Trial trial = search.base().trial();
    Input input = new Input(file.name(), file.bytes(), kind, setup.input().home());
    LoadedInput loaded = kind.open(setup.next(input, trial.command()), trial.command());
    Trial ofFile = trial.of(trial.testCase().withInput(file.bytes()));
    for (LoadedInput.Attempt attempt : loaded.representations(ofFile)) {
      Representation form = attempt.make().orElse(null);
      if (form == null) {
        continue;
      }
      ReducedFile exact =
          new ReducedFile(file.name(), kind, form.document(), form.exact(), file.bytes());
      DraftSearch.Change<Document<?>> change = document -> draft.with(exact.with(document));
      if (search.ifAccepted(change, form.document()).isPresent()) {
        ReducedFile quick =
            new ReducedFile(file.name(), kind, form.document(), form.quick(), file.bytes());
        SourceBudget budget =
            kind.isParsed()
                ? SourceBudget.NONE
                : SourceBudget.ofCalls(search.engine().statistics());
        Optional<Document<?>> smaller = search.shrink(draft, quick, budget);
        return smaller.isEmpty() ? draft : search.ifAccepted(change, smaller.get()).orElse(draft);
      }
    }
    return draft;
  }
}
