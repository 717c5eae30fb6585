package reduce.workflow.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.oracles.ByteText;
import reduce.words.Vocabulary;
import reduce.workflow.anonymise.ReducedCase;
import reduce.workflow.anonymise.ReducedFile;
import reduce.workflow.chain.Outcome;
import reduce.workflow.kinds.TestSetup;
import reduce.workflow.privacy.Privacy;
import reduce.workflow.reduction.StepResult;
import reduce.workflow.reproducer.Reproduction;

/**
 * Looks for the user's words in what is about to be published. The test cases have been tried
 * without each of theirs, so any other has come from a tool's output, and is masked there.
 */
final class LastSearch {
  private static final Pattern RUN = Pattern.compile("[\\w\\P{ASCII}]++");

  /** A tool's message is English too, so only a word such as my_name or myName gives one away. */
  private static final Pattern IDENTIFIER =
      Pattern.compile("(?=.{4}).*(?:\\w_\\w|[a-z][A-Z]|[A-Za-z]\\d|\\P{ASCII}).*");

  private static final String MASK = "[removed]";

  private static final int SHORTEST_SETTING = 4;

  private final Outcome outcome;
  private final Privacy privacy;
  private final List<String> originals = new ArrayList<>();
  private final Set<String> inTestCases = new HashSet<>();
  private final Set<String> needed = new HashSet<>();

  /** The values in the environment, which a script may print. */
  private final List<String> settings;

  LastSearch(Outcome outcome, Privacy privacy) {
    this.outcome = outcome;
    this.privacy = privacy;
    Reproduction given = outcome.searched().confirmed();
    TestSetup setup = given.setup();
    originals.add(given.representation().document().text());
    originals.add(setup.input().text());
    setup
        .testCase(outcome.original())
        .others()
        .forEach(file -> originals.add(ByteText.asText(file.bytes())));
    setup.with(outcome.original()).forEach(command -> originals.add(command.toString()));
    originals.add(
        setup.input().home().resolve(setup.input().name()) + " " + setup.host().directory());
    for (ReducedCase reduced : outcome.cases()) {
      StepResult step = reduced.step();
      Stream.of(
              Stream.of(step.text()),
              reduced.files().stream().map(ReducedFile::text),
              reduced.scripts().stream().map(script -> ByteText.asText(script.bytes())))
          .flatMap(texts -> texts)
          .map(ByteText::readable)
          .forEach(text -> runsOf(text).forEach(inTestCases::add));
      runsOf(
              step.command()
                  + " "
                  + reduced.toolInput()
                  + " "
                  + privacy.scrub(step.evidence().signature()).describe())
          .forEach(needed::add);
    }
    needed.addAll(inTestCases);
    this.settings =
        setup.host().environment().values().stream()
            .filter(value -> value.length() >= SHORTEST_SETTING && !value.startsWith("/"))
            .filter(
                value ->
                    runsOf(value)
                        .anyMatch(run -> !needed.contains(run) && !Vocabulary.isStandard(run)))
            .sorted(comparing(String::length).reversed())
            .toList();
  }

  /** A tool's output without local paths, and without the words that the failure does not need. */
  String mask(String output) {
    String rest = privacy.scrub(output);
    for (String value : settings) {
      rest = rest.replaceAll("(?<!\\w)" + Pattern.quote(value) + "(?!\\w)", MASK);
    }
    return RUN.matcher(rest)
        .replaceAll(run -> !needed.contains(run.group()) && isUsers(run.group()) ? MASK : "$0");
  }

  /** The user's words in the names and bytes of some files. A language's keywords are not. */
  List<String> wordsLeftIn(Map<String, byte[]> files, Stream<String> programs) {
    Stream<String> elsewhere =
        files.entrySet().stream()
            .flatMap(file -> runsOf(file.getKey() + " " + new String(file.getValue(), UTF_8)))
            .distinct()
            .filter(run -> !inTestCases.contains(run) && isUsers(run));
    Stream<String> names = outcome.cases().stream().flatMap(ReducedCase::namesOfFiles);
    return Stream.of(
            outcome.cases().stream().flatMap(this::usersWordsIn), names, programs, elsewhere)
        .flatMap(words -> words)
        .distinct()
        .toList();
  }

  /** The name of a pass that was singled out is the tool's word, unless the user gave it. */
  private Stream<String> usersWordsIn(ReducedCase reduced) {
    List<String> ofPass = List.of(reduced.step().pass().split("-"));
    return reduced.words().stream()
        .filter(
            word ->
                !ofPass.contains(word)
                    || runsOf(outcome.original() + " " + reduced.step().text())
                        .anyMatch(word::equals));
  }

  private boolean isUsers(String run) {
    return IDENTIFIER.matcher(run).matches()
        && !Vocabulary.isStandard(run)
        && Stream.of(run, ByteText.asText(run.getBytes(UTF_8)))
            .distinct()
            .anyMatch(spelling -> originals.stream().anyMatch(text -> text.contains(spelling)));
  }

  private static Stream<String> runsOf(String text) {
    return RUN.matcher(text).results().map(MatchResult::group);
  }
}
