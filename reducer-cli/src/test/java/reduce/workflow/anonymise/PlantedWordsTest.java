package reduce.workflow.anonymise;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reduce.harness.ScenarioTestBase;
import reduce.oracles.ByteText;
import reduce.oracles.process.Run;
import reduce.oracles.process.TestCase;
import reduce.workflow.Workflow;
import reduce.workflow.files.Zips;
import reduce.workflow.request.Listener;
import reduce.workflow.request.Progress;
import reduce.workflow.request.Request;
import reduce.workflow.stored.Report;
import reduce.workflow.triage.Triage;
import reduce.workflow.triage.TriageListener;
import reduce.workflow.triage.TriageRequest;

/**
 * Plants a word of its own in every position of an input and a command. The tool needs the syntax
 * around most of them, so that no pass can simply delete it, and two of the words. It prints all
 * that it is given.
 */
class PlantedWordsTest extends ScenarioTestBase {
  private static final long SEED = Long.getLong("seed", 1);
  private static final Pattern SLOT = Pattern.compile("WORD_(\\d{1,2}?)(?=12WORD|\\D|$)");

  private static final Map<String, String> SYNTAX =
      Map.of(
          "ll",
          "source_filename|module asm|type {|type opaque|comdat|section|partition|alias| c\"| gc |"
              + "asm sideeffect|syncscope|br label|[ \"|\"=\"|producer:|flags:|source:|linkageName:|!{!\"",
          "cl",
          "#pragma|struct|enum|constant char|__asm__|annotate|printf|goto|->",
          "cpp",
          "#include|#define|namespace|template|using|R\"|deprecated|asm(|return 1_|goto|/*",
          "spvasm",
          "OpExtension|OpExtInstImport|OpEntryPoint|OpString|OpSourceExtension|OpSource |OpName|"
              + "OpMemberName|OpModuleProcessed|LinkageAttributes|UserSemantic|OpTypeOpaque");

  private static final String FLAGS =
      "-DKEY=WORD_51 -DWORD_52 -D WORD_53=WORD_54 -IWORD_55 --WORD_56 --entry=WORD_57 "
          + "-include WORD_58.h WORD_59.txt -o WORD_60.bin";

  private final Map<String, String> planted = new TreeMap<>();
  private final List<String> needed = new ArrayList<>();
  private Random random;

  @ParameterizedTest
  @ValueSource(strings = {"ll", "cl", "cpp", "spvasm"})
  void aRunThatIsInterruptedThenStoppedAndThenFinishedPublishesOnlyWhatIsNeeded(String language)
      throws Exception {
    setUp(language, SEED + language.hashCode());

    atFirstCandidate(() -> Thread.currentThread().interrupt());
    Path bundle = given.directory.resolve(given.bundle().directory());
    assertThat(bundle).isDirectoryNotContaining("regex:.*/(ISSUE.md|repro.zip|report.json)");

    stopAtTheTimeLimit();
    assertOnlyNeededWordsAreIn(bundle);
    assertThat(bundle.resolve("ISSUE.md")).content().contains("unfinished");

    given.maxTime = null;
    List<String> listed = given.bundle().report().disclosure().words();
    assertOnlyNeededWordsAreIn(bundle);
    assertThat(bundle.resolve("ISSUE.md")).content().doesNotContain("unfinished");
    assertThat(String.join(" ", listed)).contains(needed);
  }

  @ParameterizedTest
  @ValueSource(strings = {"ll", "cl", "cpp", "spvasm"})
  void aTriagePublishesOnlyWhatIsNeeded(String language) throws Exception {
    setUp(language, SEED - language.hashCode());
    Path directory = given.directory.resolve("triage");
    Request request = given.request();
    TriageRequest all =
        new TriageRequest(
                Map.of(),
                directory,
                request.spec(),
                request.settings(),
                null,
                TriageRequest.Part.ALL)
            .ofFilesIn(List.of(given.input));

    Triage triage = Triage.survey(Workflow.on(given.host()), all, new TriageListener() {});
    triage.reduceAll();

    assertOnlyNeededWordsAreIn(directory.resolve(triage.gather().bugs().get(0).bundle()));
  }

  private void assertOnlyNeededWordsAreIn(Path bundle) throws IOException {
    Map<String, byte[]> zipped = Zips.read(bundle.resolve("repro.zip"));
    assertThat(zipped.get("ISSUE.md")).isEqualTo(Files.readAllBytes(bundle.resolve("ISSUE.md")));
    String published =
        zipped.entrySet().stream()
            .map(file -> file.getKey() + "\n" + ByteText.asText(file.getValue()))
            .collect(joining("\n"));
    assertThat(planted.values().stream().filter(published::contains))
        .as(published)
        .containsExactlyInAnyOrderElementsOf(needed);
    assertThat(Report.in(bundle).main().output()).contains("given: ");
  }

  private void setUp(String language, long seed) throws IOException {
    random = new Random(seed);
    String template;
    try (InputStream in = getClass().getResourceAsStream("planted." + language)) {
      template = new String(in.readAllBytes(), UTF_8);
    }
    String text = plant(template);
    needed.add(plant(language.equals("spvasm") ? "WORD_17" : "WORD_10"));
    needed.add(plant("WORD_" + (random.nextBoolean() ? 57 : 62)));
    Files.createDirectories(given.directory.resolve(plant("WORD_55")));
    Path inputs = Files.createDirectories(given.directory.resolve(plant("WORD_63")));
    given.useInput(plant("WORD_63/WORD_2.h"), plant("// WORD_64\nint WORD_24, WORD_65;\n"));
    given.useInput(plant("WORD_58.h"), plant("// WORD_66\nvolatile int WORD_67;\n"));
    given.useInput(plant("WORD_59.txt"), plant("WORD_68\nswitch WORD_69 WORD_62\n"));
    given.input = Files.writeString(inputs.resolve(plant("WORD_70.") + language), text);

    List<String> syntax =
        Stream.of(
                (SYNTAX.get(language) + "|MODE=|-DKEY=|-D |-I|--entry=|volatile|switch")
                    .split("\\|"))
            .filter(any -> random.nextInt(5) > 0)
            .toList();
    given.script("tool", "");
    given.script("fixed", "");
    given.useRunner(call -> run(call.testCase(), syntax, inputs));
    String ending = random.nextInt(3) == 0 ? " || exit 1" : "";
    given.command = plant("MODE=WORD_71 WORD_72=WORD_73 ./tool @@ " + FLAGS) + ending;
    given.passesOn = plant("./fixed @@ -DOTHER=WORD_74 " + FLAGS);
    given.keepCommand = false;
    given.explain = true;
  }

  /** Each call claims to be slow, so that a time limit keeps back all that it can. */
  private Run run(TestCase testCase, List<String> syntax, Path inputs) {
    String command = testCase.command().toString();
    String text =
        Stream.concat(
                Stream.of(testCase.input()),
                testCase.others().stream().filter(file -> command.contains(file.name())))
            .map(file -> file.name() + "\n" + ByteText.asText(file.bytes()))
            .collect(joining("\n", command + "\n", "\n"));
    boolean fails =
        command.endsWith("repro.sh")
            || (command.contains("./tool ")
                && Stream.concat(syntax.stream(), needed.stream()).allMatch(text::contains));
    String output = fails ? "LLVM ERROR: cannot go on\ngiven: " + text + "in " + inputs + "\n" : "";
    return new Run(
        0,
        Run.Termination.EXITED,
        fails ? 1 : 0,
        output,
        "",
        Duration.ofSeconds(1),
        Optional.empty());
  }

  /** Each word has twelve characters, for the mangled names and the string's type. */
  private String plant(String template) {
    return SLOT.matcher(template)
        .replaceAll(slot -> planted.computeIfAbsent(slot.group(1), any -> newWord()));
  }

  private String newWord() {
    StringBuilder word = new StringBuilder("zq");
    random.ints(10, 'a', 'z' + 1).forEach(word::appendCodePoint);
    word.setCharAt(6, "_Q7q".charAt(random.nextInt(4)));
    return word.toString();
  }

  /** The search waits at its first candidate for the time limit. A slow machine needs more runs. */
  private void stopAtTheTimeLimit() throws Exception {
    given.maxTime = Duration.ofMillis(500);
    do {
      atFirstCandidate(
          () -> {
            while (!Thread.currentThread().isInterrupted()) {
              LockSupport.park();
            }
          });
      given.maxTime = given.maxTime.multipliedBy(2);
    } while (!given.bundle().isPublished());
  }

  private void atFirstCandidate(Runnable action) {
    AtomicBoolean isFirst = new AtomicBoolean(true);
    given.listener =
        new Listener() {
          @Override
          public void progress(Progress progress) {
            if (isFirst.getAndSet(false)) {
              action.run();
            }
          }
        };
  }
}
