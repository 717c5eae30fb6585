package reduce.workflow.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reduce.command.Command;
import reduce.oracles.process.Programs;

class ReductionTest extends InFolder {
  @Test
  void findsTheToolFromARegexAlone() throws Exception {
    given.useCase("ir-undefid");
    given.command = null;
    given.regex = "has not been defined";

    Result result = given.result();

    assertThat(result.command()).hasToString("llvm-spirv-15 @@ -o out.spv && spirv-val out.spv");
    assertThat(result.after().lines()).isLessThan(20);
    assertThat(result.litSteps())
        .containsExactly(
            "llvm-as %s -o %t.bc", "llvm-spirv %t.bc -o %t.out.spv", "spirv-val %t.out.spv");
  }

  @Test
  void givesTheSameBytesWithAnyNumberOfWorkers() throws Exception {
    given.useCase("ir-opaque");
    String alone = given.result().text();
    given.jobs = 4;

    assertThat(given.result().text()).isEqualTo(alone);
  }

  @Test
  void takesAnyNameAndLeavesTheUsersFilesAlone() throws Exception {
    String name = "-it's a \"$x\".ll";
    given.useInput(name, Setting.TWO_BUGS);
    Path old = Files.writeString(given.folder.resolve("t.bc"), "old");
    given.command =
        "llvm-as-15 %s -o %2$s && llvm-spirv-15 %2$s".formatted(Command.quote("./" + name), old);

    assertThat(given.result().text()).doesNotContain("i24");
    assertThat(given.input).hasContent(Setting.TWO_BUGS);
    assertThat(given.folder.toFile().list())
        .containsExactlyInAnyOrder("a.ll", name, "t.bc", "out1");
    assertThat(old).hasContent("old");
  }

  @Test
  void aCommandThatSucceedsIsJudgedByTheRegex() throws InterruptedException {
    given.command = "llvm-as-15 <@@ | llvm-dis-15; true";
    given.regex = "mul i\\d+";

    assertThat(given.result().text()).contains("mul").doesNotContain("uadd");
  }

  @Test
  void irThatOnlyLlvmCanReadIsReducedAsPlainText() throws Exception {
    int depth = 600;
    given.useInput(
        "a.ll",
        Setting.TWO_BUGS + "!deep = !{!0}\n!0 = " + "!{".repeat(depth) + "}".repeat(depth) + "\n");
    given.jobs = 2;

    Outcome outcome = given.reduce();

    assertThat(outcome.warnings()).singleElement().asString().contains("line 18", "plain text");
    assertThat(outcome.results().get(0).text())
        .contains("llvm.uadd.sat")
        .doesNotContain("i24", "deep");
  }

  @Test
  void aScriptForLlvmReduceWorksUnchanged() throws Exception {
    Files.writeString(given.folder.resolve("wanted"), "uadd.sat\n");
    given.script("test.sh", "llvm-as-15 <\"$2\" | $1 -o /dev/null 2>&1 | grep -qf wanted");
    given.test = List.of("test.sh", "llvm-spirv-15");
    given.command = null;

    assertThat(given.result().text()).contains("llvm.uadd.sat").doesNotContain("i24", "shl");
  }

  @Test
  void aScriptForCviseWorksUnchanged() throws Exception {
    given.useInput(
        "my kernel.cl", "int one(void) { return 1; }\nint f(int a) { return one() + a / 0; }\n");
    given.script(
        "test.sh",
        "clang-15 -fsyntax-only 'my kernel.cl' >log 2>&1 && grep -q 'division by zero' log");
    given.test = List.of("./test.sh");
    given.command = null;

    assertThat(given.result().text()).contains("/ 0").doesNotContain("one");
  }

  @ParameterizedTest(name = "with {0} bytes of filler")
  @ValueSource(ints = {0, 2_000_000})
  void theCommandKeepsOnlyTheFlagsThatTheBugNeeds(int filler) throws Exception {
    given.useInput("a.txt", "alpha\nbeta\n" + "x".repeat(filler));
    // With no "beta" the tool fails without --fast too, which is another bug in the same words.
    given.script(
        "tool",
        "case \"$*\" in *+b*) ;; *) exit 0;; esac\ngrep -q alpha $1 || exit 0\ncase \"$*\" in *--fast*) ;; *) grep -q beta $1 && exit 0;; esac\necho 'LLVM ERROR: x'; exit 1");
    given.command = "A=1 ./tool @@ -g --ext=+a,+b,+c --fast -O 2";
    given.keepCommand = false;

    Result result = given.result();

    assertThat(result.command()).hasToString("./tool @@ --ext=+b --fast");
    assertThat(result.text()).contains("alpha", "beta");
  }

  @Test
  void sourceBecomesOneFileAndCarriesOnIntoIr() throws Exception {
    given.useInput(
        "k.cl",
        "#include \"sum.h\"\nkernel void k(global uint *p) { p[0] = SUM(p[1], p[2]); p[3] = N; }\n");
    Files.writeString(
        given.folder.resolve("sum.h"), "#define SUM(a, b) (a + b < a ? ~0u : a + b)\n");
    given.command =
        "clang-15 -c -target spir64 -O2 -DN=3 -emit-llvm -Xclang -no-opaque-pointers @@ -o t.bc && llvm-spirv-15 t.bc -o t.spv";
    given.keepCommand = false;
    given.jobs = 2;

    Outcome outcome = given.reduce();

    assertThat(outcome.warnings()).isEmpty();
    assertThat(outcome.results()).extracting(Result::suffix).containsExactly(".cl", ".ll");
    assertThat(outcome.results().get(0).text()).doesNotContain("#", "SUM");
    assertThat(outcome.results().get(0).command().toString()).doesNotContain("-DN");
    assertThat(outcome.results().get(1).command()).hasToString("llvm-spirv-15 @@ -o t.spv");
    assertThat(outcome.results().get(1).text()).contains("llvm.uadd.sat");
  }

  @Test
  void aDriverThatRunsTheTranslatorIsSplit() throws Exception {
    given.useInput(
        "k.cl", "uint f(uint a, uint b) { return __builtin_elementwise_add_sat(a, b); }\n");
    Files.createSymbolicLink(
        Files.createDirectory(given.folder.resolve("bin")).resolve("llvm-spirv"),
        Programs.find("llvm-spirv-15").orElseThrow());
    given.command =
        "clang-15 -B"
            + given.folder
            + "/bin -c --target=spirv64 -Xclang -no-opaque-pointers @@ -o t.spv";
    given.keepCommand = false;
    given.jobs = 2;

    List<Result> results = given.reduce().results();

    assertThat(results).hasSize(2);
    assertThat(results.get(1).command().toString())
        .contains("llvm-spirv @@ -o k.o")
        .doesNotContain("clang");
    assertThat(results.get(1).text()).contains("llvm.uadd.sat");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "clang-15 -fsyntax-only @@ && grep -q 'return a' @@ && echo shown",
        "clang-15 -w -fsyntax-only @@ && grep -o 'return [a-z]' @@"
      })
  void clangObjectsToAnUninitialisedRead(String command) throws Exception {
    given.useInput("k.cl", "int f(void) { int a = 7; return a; }\n");
    given.command = command;
    given.regex = "shown|return";
    given.reduceIn("out");

    assertThat(given.shell("clang-15 -fsyntax-only -Wuninitialized out/reduced.cl")).isEmpty();
  }

  @Test
  void aResultIsCheckedByAScriptThatRunsItsCommand() throws Exception {
    try (Reduction reduction = Reduction.start(given.request(), given.listener)) {
      Result result = reduction.run(given.folder.resolve("out")).results().get(0);
      Path script =
          given.script("repro", "$TOOL " + given.folder.resolve("out/reduced.bc") + " -o t.spv");

      assertThat(
              reduction.confirms(
                  result, List.of(script.toString()), Map.of("TOOL", "llvm-spirv-15")))
          .isTrue();
      assertThat(reduction.confirms(result, List.of(script.toString()), Map.of("TOOL", "false")))
          .isFalse();
    }
  }

  @ParameterizedTest(name = "with {0} bytes of filler")
  @ValueSource(ints = {1, 1_100_000})
  void irWhoseFailureIsLostInPrintingIsReducedAsPlainText(int filler) throws Exception {
    String constant = "@filler = global [%d x i8] c\"%s\"\n".formatted(filler, "x".repeat(filler));
    given.useInput("a.ll", "; a remark\n" + Setting.TWO_BUGS + constant);
    given.command = "grep remark @@";
    given.regex = "remark";
    given.llvmBin = Path.of("/usr/lib/llvm-15/bin");

    Outcome outcome = given.reduce();

    assertThat(outcome.warnings()).singleElement().asString().contains("printed anew");
    assertThat(outcome.results()).hasSize(1);
    assertThat(outcome.results().get(0).text()).contains("remark").doesNotContain("filler", "i24");
  }
}
