package reduce.workflow;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reduce.harness.FakeTool;
import reduce.harness.Scenario;
import reduce.harness.ScenarioTestBase;
import reduce.harness.Shell;
import reduce.oracles.UserError;
import reduce.shell.Command;
import reduce.workflow.bundle.Bundle;
import reduce.workflow.request.Fingerprints;
import reduce.workflow.request.Listener;
import reduce.workflow.request.Progress;
import reduce.workflow.stored.CheckStatus;

/** No call changes the user's files, and each finds those that it reads. */
class UsersFilesTest extends ScenarioTestBase {
  private static final List<String> PLACES =
      List.of(
          "note",
          "src/a.txt",
          "src/deep/b",
          "link",
          "linked/a.txt",
          "big/7",
          "../beside",
          "../work/note",
          "bin/true",
          "new");
  private static final List<String> DEEDS =
      List.of(
          "cp \"$1\" %s",
          "echo x >>%s",
          "tee %s <\"$1\"",
          "rm -rf %s",
          "chmod 0 %s",
          "mv %s gone",
          "sed -i s/./x/ %s",
          "f=%s; : >\"$f\"",
          "(cd \"$(dirname \"$0\")\" && touch %s)",
          "rm -rf \"$(dirname %s)\"/*.txt",
          "ln -sf /dev/null %s");

  private static Map<String, String> contentsOf(Path directory) throws IOException {
    Map<String, String> contents = new TreeMap<>();
    try (Stream<Path> all = Files.walk(directory)) {
      for (Path file :
          all.filter(file -> !file.toString().contains(".repro") && !Files.isDirectory(file))
              .toList()) {
        contents.put(
            file.toString(),
            Fingerprints.sha256(file)
                + Files.getLastModifiedTime(file)
                + Files.getPosixFilePermissions(file)
                + Files.isSymbolicLink(file));
      }
    }
    return contents;
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6})
  void unrulyCommandsAtFourJobsLeaveAllButTheBundleAsItWas(int seed) throws Exception {
    given.shell(
        "mkdir -p work/src/deep work/big work/bin && echo 1 >beside && cd work && echo 2 >note && echo 3 >src/a.txt && echo 4 >src/deep/b"
            + " && ln -s note link && ln -s src linked && ln -s .. src/deep/up && cp /bin/true bin/ && for n in $(seq 99); do echo $n >big/$n; done");
    Scenario user = new Scenario(given.directory.resolve("work"));
    Random random = new Random(seed);
    String deeds =
        Stream.generate(
                () ->
                    DEEDS
                        .get(random.nextInt(DEEDS.size()))
                        .formatted(PLACES.get(random.nextInt(PLACES.size()))))
            .limit(12)
            .collect(joining("\n"));
    // Two workers that shared src/shared would judge each other's candidates.
    user.script(
        "t.sh",
        "{\n"
            + deeds
            + "\n} >/dev/null 2>&1\ncp \"$1\" src/shared; grep -q alpha src/shared && grep -q omega src/shared && echo 'LLVM ERROR: x'\n"
            + (seed % 2 == 0 ? "" : "[ $? != 0 ]"));
    user.useInput("a.in", "one\nalpha\ntwo\nthree\nomega\nfour\n");
    user.test = seed % 2 == 0 ? List.of("./t.sh") : List.of();
    user.command = seed % 2 == 0 ? null : "tee note src/a.txt <@@ && ./t.sh @@";
    user.jobs = 4;
    Map<String, String> before = contentsOf(given.directory);

    try (user) {
      assertThat(user.bundle().steps().get(0).text().split("\\s+"))
          .as(deeds)
          .containsExactly("alpha", "omega");
    }
    assertThat(contentsOf(given.directory)).as(deeds).isEqualTo(before);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "cat @conf/flags.rsp",
        "cat conf/*.cfg",
        "cat 'my conf/word'",
        "d=conf; cat $d/word.cfg",
        ". ./lib.sh"
      })
  void whatAScriptReadsIsThere(String loaded) throws Exception {
    given.shell(
        "mkdir conf 'my conf' && (cd conf && touch $(seq 99)) && echo alpha | tee conf/word.cfg 'my conf/word' && echo conf/word.cfg >conf/flags.rsp && echo 'cat conf/word.cfg' >lib.sh");
    given.useInput("a.txt", "one\nalpha\n");
    given.script(
        "t.sh",
        "cat() { case $1 in @*) xargs cat <\"${1#@}\" ;; *) command cat \"$@\" ;; esac; }\nword=$("
            + loaded
            + ") && grep -q \"$word\" \"$1\"");
    given.command = null;
    given.test = List.of("./t.sh");

    assertThat(given.result().text().strip()).isEqualTo("alpha");
  }

  @Test
  void aCompilerInAScriptFindsTheHeadersBesideASourceElsewhere() throws Exception {
    given.shell(
        "mkdir -p src/k src/common && echo '#include \"../common/b.h\"' >src/k/a.h && echo '#define N 12345' >src/common/b.h");
    given.useInput("src/k/k.c", "#include \"a.h\"\nint n = N;\n");
    given.script("t.sh", "CPATH= clang-19 -E \"$1\" | grep -q 12345");
    given.command = null;
    given.test = List.of("./t.sh");

    assertThat(given.check().status()).isEqualTo(CheckStatus.FAILS);
  }

  @Test
  void anInputThatChangesDuringTheRunIsReportedAndKeptAsItWas() throws Exception {
    given.useInput("a.txt", "one\nalpha\n");
    given.script(
        "tool",
        "echo more >>" + given.input + "; ! grep -q alpha $1 || { echo 'LLVM ERROR: x'; exit 1; }");
    given.command = "./tool @@";

    assertThat(given.bundle().report().warnings())
        .anyMatch(warning -> warning.startsWith("a.txt changed during the run"));
    assertThat(given.read("a.repro/.local/given/a.txt")).isEqualTo("one\nalpha\n");
  }

  private void failOnAlpha() throws Exception {
    given.useFakeTool(
        "one\nalpha\n",
        (flags, text, limit) -> text.contains("alpha") ? "LLVM ERROR: x" : FakeTool.PASSES);
  }

  @Test
  void whatTheUserWroteInABundleOutlastsTheNextRuns() throws Exception {
    failOnAlpha();
    given.bundle();
    given.shell("echo mine | tee -a a.repro/ISSUE.md a.repro/reduced.txt");
    List<String> warnings = given.warnings();
    given.bundle();
    given.bundle();

    assertThat(given.read("a.repro/ISSUE.md")).endsWith("mine\n");
    assertThat(given.read("a.repro/ISSUE.new.md")).doesNotContain("mine");
    assertThat(given.read("a.repro/reduced.edited.txt")).contains("mine");
    assertThat(warnings).anyMatch(warning -> warning.contains("ISSUE.new.md"));
  }

  /** With no bundle written, the directory is as a killed run leaves it. */
  @Test
  void aResultEditedAfterAKillIsKeptAndAnUntouchedOneIsNot() throws Exception {
    failOnAlpha();
    given.reduceIn("out");
    given.reduceIn("out");
    assertThat(given.directory.resolve("out/reduced.edited.txt")).doesNotExist();

    given.shell("echo mine >>out/reduced.txt");
    List<String> warnings = given.warnings();
    given.reduceIn("out");

    assertThat(given.read("out/reduced.edited.txt")).contains("mine");
    assertThat(given.read("out/reduced.txt")).doesNotContain("mine");
    assertThat(warnings).singleElement().asString().endsWith("kept as reduced.edited.txt");
  }

  @Test
  void aResultEditedDuringTheRunIsKept() throws Exception {
    Path result = given.directory.resolve("out/reduced.txt");
    failOnAlpha();
    given.listener =
        new Listener() {
          @Override
          public void progress(Progress progress) {
            if (Files.exists(result)) {
              assertThatNoException().isThrownBy(() -> Files.writeString(result, "mine\n"));
            }
          }
        };

    given.reduceIn("out");

    assertThat(given.read("out/reduced.edited.txt")).isEqualTo("mine\n");
  }

  /** The first release's journal has no line for a result. */
  @Test
  void aResultThatOnlyTheZipVouchesForIsNotTakenForAnEdit() throws Exception {
    failOnAlpha();
    given.bundle();
    given.shell("sed -i '/^result/d' a.repro/.journal");

    given.bundle();

    assertThat(given.directory.resolve("a.repro/reduced.edited.txt")).doesNotExist();
  }

  @Test
  void whatTheUserWroteInTheNewPageStaysToo() throws Exception {
    failOnAlpha();
    for (String page : List.of("ISSUE.md", "ISSUE.new.md")) {
      given.bundle();
      given.shell("echo mine >>a.repro/" + page);
    }
    given.bundle();

    assertThat(given.read("a.repro/ISSUE.new.md")).endsWith("mine\n");
    assertThat(given.read("a.repro/ISSUE.new-2.md")).contains("alpha").doesNotContain("mine\n");
  }

  @Test
  void aByteThatIsNotUtf8StaysIfTheFailureNeedsIt() throws Exception {
    given.shell("printf 'one\\ncaf\\351 \\205\\ntwo\\n' >\"$(printf 'b\\351.txt')\"");
    given.input = given.directory.resolve("b\uFFFD.txt");
    given.script(
        "tool", "! LC_ALL=C grep -q \"$(printf '\\351')\" $1 || { echo 'LLVM ERROR: x'; exit 1; }");
    given.command = "./tool @@";

    Bundle bundle = given.bundle();

    assertThat(bundle.report().confirmed()).isTrue();
    assertThat(given.directory.resolve(bundle.directory()).resolve("reduced.txt"))
        .content(ISO_8859_1)
        .isEqualToIgnoringWhitespace("\351");
  }

  @Test
  void aKilledRunLeavesNoToolAndNoScratchDirectory() throws Exception {
    given.script("tool", "echo $$ >" + given.directory + "/pid; exec sleep 600");
    String reduce = Command.quote(Shell.launcher().toString()) + " a.ll -- ./tool @@";

    assertThat(
            given.shell(
                "mkdir tmp; TMPDIR=$PWD/tmp "
                    + reduce
                    + " >/dev/null 2>&1 & until [ -s pid ]; do sleep 0.1; done; kill -KILL $!;"
                    + " for try in $(seq 300); do [ -z \"$(ls tmp)\" ] && break; sleep 0.1; done;"
                    + " echo \"left: $(ls tmp; grep -as sleep /proc/$(cat pid)/cmdline).\""))
        .endsWith("left: .\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "./tool @@ -o \"%s/my note\"; exit $?",
        "bash -c './tool @@ -o link >>%s/link'",
        "./tool @@ -Ibig -obig/7",
        "cp @@ lib/x.so && ./tool @@",
        "cd lib && ../tool ../@@ -o x.so",
        "./tool @@ -o %s/a.txt",
        "./tool @@ %s/lib/k.spv"
      })
  void aCommandsOutputsReachNoFileOfTheUsers(String command) throws Exception {
    given.shell(
        "mkdir big lib; echo 1 | tee 'my note' lib/x.so lib/k.spv $(seq -f big/%g 99); ln -s 'my note' link");
    given.useInput("a.txt", "alpha\n");
    given.script(
        "tool", "for last; do :; done; echo x >\"${last#-o}\"; echo 'LLVM ERROR: x'; exit 1");
    given.command = command.formatted(given.directory);
    Map<String, String> before = contentsOf(given.directory);

    assertThat(given.check().status()).isEqualTo(CheckStatus.FAILS);
    assertThat(contentsOf(given.directory)).isEqualTo(before);
  }

  @ParameterizedTest
  @ValueSource(strings = {"acme", "%s/acme", "$d"})
  void aFileThatAToolNamesAfterAnOutputIsTheOneThatIsReadNext(String place) throws Exception {
    given.shell("mkdir acme; echo stale >acme/a.spv");
    given.useInput("a.txt", "one\nalpha\n");
    given.script("translate", "cp \"$1\" \"${1%.bc}.spv\"");
    given.script("validate", "! grep -q alpha \"$1\" || { echo 'LLVM ERROR: x'; exit 1; }");
    given.command =
        (place.equals("$d") ? "d=$(mktemp -d); " : "")
            + "sort @@ -o D/a.bc && ./translate D/a.bc && ./validate D/a.spv"
                .replace("D", place.formatted(given.directory));

    Bundle bundle = given.bundle();

    assertThat(bundle.steps().get(0).text().strip()).isEqualTo("alpha");
    assertThat(bundle.report().main().command()).doesNotContain("acme");
    assertThat(given.read("acme/a.spv")).isEqualTo("stale\n");
  }

  @Test
  void aCommandWhoseOutputCannotMoveIsRefused() throws Exception {
    failOnAlpha();
    given.shell("echo -o $PWD/out >flags");

    given.passesOn = "cd " + given.directory + "/build && ./tool @@";
    given.assertUserError(UserError.Reason.BAD_INPUT, "changes to", "start reduce in");
    given.passesOn = "./tool @flags @@";
    given.assertUserError(UserError.Reason.BAD_INPUT, "response file flags", "relative path");
  }

  private void reduceWithCopy(String copy) throws Exception {
    new Workflow(given.host(), given.kinds, given.handovers)
        .reduce(given.request(), new Destination(null, Path.of(copy)), given.listener);
  }

  @ParameterizedTest
  @ValueSource(strings = {"tool", "link", "flags", "lib.txt", "a.h", "inc/b.h", "inc/c.h", "far"})
  void theCopyOfTheResultReplacesNothingThatIsRead(String copy) throws Exception {
    failOnAlpha();
    given.shell(
        "mkdir inc; touch lib.txt far inc/c.h; ln -s tool link; echo lib.txt -I$PWD/inc >flags;"
            + " echo '#include <b.h>' >a.h; echo '#include \"c.h\"' >inc/b.h");
    given.useInput("a.txt", "#include \"a.h\"\nalpha\n");
    given.script("tool", "cat " + given.directory + "/far");
    given.command = "./tool @flags @@";

    assertThatThrownBy(() -> reduceWithCopy(copy)).hasMessageContaining("the command reads");
  }

  @Test
  void theCopyOfTheResultReplacesNoFileOfABundle() throws Exception {
    failOnAlpha();
    given.bundle();
    given.shell("cp -R a.repro old; ln -s old/report.json link");

    for (String copy : List.of("a.repro/reduced.ll", "old/.local/given/a.txt", "link")) {
      assertThatThrownBy(() -> reduceWithCopy(copy)).hasMessageContaining("a file of a bundle");
    }
  }

  @Test
  void theCopyOfTheResultIsANewFileBehindTheSameLinkAndWithTheSameMode() throws Exception {
    failOnAlpha();
    given.shell("echo old >r; chmod 600 r; ln r before; ln -s r link");

    reduceWithCopy("link");

    assertThat(given.shell("stat -c %a r; readlink link; cat before r"))
        .isEqualToIgnoringWhitespace("600 r old alpha");
  }
}
