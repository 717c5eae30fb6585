package reduce.workflow.anonymise;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import reduce.harness.Scenario;
import reduce.harness.ScenarioTestBase;
import reduce.harness.Shell;
import reduce.oracles.ByteText;
import reduce.workflow.bundle.Bundle;
import reduce.workflow.check.BundleCheck;
import reduce.workflow.files.Zips;
import reduce.workflow.handover.CrossStage;

class AnonymiserTest extends ScenarioTestBase {
  private static final String FAIL = "echo 'LLVM ERROR: x'; exit 1";
  private static final String TRANSLATE = " -o t.bc && llvm-spirv-15 t.bc -o t.spv";

  @BeforeEach
  void reduceTheCommandToo() {
    given.keepCommand = false;
    given.handovers = List.of();
  }

  private String zipOf(Bundle bundle) throws IOException {
    return Zips.read(given.directory.resolve(bundle.directory()).resolve("repro.zip"))
        .entrySet()
        .stream()
        .map(file -> file.getKey() + "\n" + ByteText.asText(file.getValue()))
        .collect(joining("\n"));
  }

  private void useTool(String text, String script) throws IOException {
    given.useInput("a.txt", text);
    given.script("tool", script);
    given.command = "./tool @@";
  }

  @Test
  void aForcedHeaderIsReducedAndRenamedWithItsUser() throws Exception {
    given.useInput(
        "acme.h",
        "// Ours\nstatic int margin(int a) { return __builtin_bswap32(a); }\nconstant int secret = 1;\n");
    given.useInput("k.cl", "int f(int a) { return margin(a); }\n");
    given.script("tool", "grep -q bswap \"$1\" || exit 0; " + FAIL);
    given.command = "clang-15 -S -emit-llvm -target spir -include acme.h @@ -o t.ll && ./tool t.ll";

    Bundle bundle = given.checkedBundle();

    assertThat(zipOf(bundle))
        .contains("bswap32")
        .doesNotContain("acme", "Ours", "margin", "secret");
    assertThat(given.read("k.repro/ISSUE.md")).contains("bswap32");
    assertThat(given.bundle().directory()).isEqualTo(bundle.directory());
  }

  @Test
  void forATargetThatCannotLinkABuiltinLosesTheUsersWordsButStaysABuiltin() throws Exception {
    given.useInput(
        "a.ll",
        """
        target triple = "spirv32-unknown-vulkan"
        declare void @_Z15__spirv_ShuffleI6secretEv()
        define spir_kernel void @k() {
          call void @_Z15__spirv_ShuffleI6secretEv()
          ret void
        }
        """);
    given.script("tool", "grep -q 'call void' \"$1\" || exit 0; " + FAIL);
    given.command = "./tool @@";

    assertThat(zipOf(given.checkedBundle()))
        .contains("@_Z15__spirv_Shuffle")
        .doesNotContain("secret");
  }

  @Test
  void aLibraryThatTheFailureNeedsIsReducedAsBitcode() throws Exception {
    given.useInput("library.ll", Scenario.TWO_BUGS.replace("i24", "i16"));
    given.shell("mkdir lib && llvm-as-15 library.ll -o lib/acme.bc");
    given.useInput(
        "a.ll",
        """
        declare spir_func i32 @saturate(i32, i32)
        define void @k() {
          call spir_func i32 @saturate(i32 1, i32 2)
          ret void
        }
        """);
    given.command = "llvm-link-15 --only-needed @@ " + given.directory + "/lib/acme.bc" + TRANSLATE;

    Bundle bundle = given.checkedBundle();

    assertThat(zipOf(bundle)).doesNotContain("acme", "saturate", "narrow");
    assertThat(given.shell("llvm-dis-15 a.repro/files/*.bc -o -"))
        .contains("uadd.sat")
        .doesNotContain("mul");
  }

  @Test
  void aLibraryThatTheFailureDoesWithoutIsDropped() throws Exception {
    given.useInput("library.ll", "target triple = \"spir64\"\n@secret = global i32 1\n");
    given.useInput("a.ll", Scenario.TWO_BUGS);
    given.command = "llvm-link-15 @@ library.ll" + TRANSLATE;

    assertThat(zipOf(given.checkedBundle())).doesNotContain("files/", "library", "secret");
  }

  @Test
  void anOutputThatAnEarlierRunLeftIsNotPublished() throws Exception {
    given.useInput("out.bin", "alpha secret\n");
    useTool("alpha\nsecret\n", "grep -q alpha \"$1\" || exit 0; " + FAIL);
    given.script("compile", "cp \"$1\" out.bin");
    given.command = "./compile @@ && ./tool out.bin";

    assertThat(zipOf(given.checkedBundle())).doesNotContain("files/", "secret");
  }

  @Test
  void aNameThatTheToolQuotesIsReplacedInItsMessageToo() throws Exception {
    useTool(
        "call acme_margin\n",
        "name=$(sed -n 's/^call  *//p' \"$1\"); [ -n \"$name\" ] || exit 0; echo \"LLVM ERROR: cannot lower $name\"; exit 1");

    Bundle bundle = given.checkedBundle();

    assertThat(zipOf(bundle)).contains("cannot lower ").doesNotContain("acme", "margin");
  }

  @Test
  void aWordThatOnlyTheToolPrintsIsMasked() throws Exception {
    useTool(
        "alpha\nacme_margin\n",
        "grep -q alpha \"$1\" || exit 0; echo 'in acme_margin: lowering'; " + FAIL);

    assertThat(zipOf(given.checkedBundle()))
        .contains("in [removed]: lowering")
        .doesNotContain("acme");
  }

  @Test
  void ofANameOnlyThePartThatIsNeededStaysAndIsListed() throws Exception {
    useTool("acme_alpha_margin\n", "grep -q alpha \"$1\" || exit 0; " + FAIL);

    assertThat(given.bundle().report().disclosure().words())
        .singleElement(STRING)
        .matches("a+_alpha_a+");
  }

  @Test
  void aScriptIsNamedAndKeepsTheInputsNameOnlyIfItLooksForIt() throws Exception {
    given.useInput("acme.txt", "one\nalpha\n");
    given.command = null;
    given.script("by-argument.sh", "grep -q alpha \"$1\"");
    given.script("by-name.sh", "grep -q alpha acme.txt");

    given.test = List.of("./by-argument.sh");
    Bundle byArgument = given.checkedBundle();
    given.test = List.of("./by-name.sh");
    Bundle byName = given.checkedBundle();

    assertThat(zipOf(byArgument)).doesNotContain("acme");
    assertThat(byArgument.report().disclosure().scripts()).containsExactly("files/by-argument.sh");
    assertThat(byName.report().disclosure().words()).contains("acme.txt");
  }

  @Test
  void anArgumentThatAScriptLooksForStays() throws Exception {
    useTool("one\nalpha\n", "grep -q alpha \"$1\" && echo 'cannot lower' || echo 'all done'");
    given.script("test.sh", "./tool \"$2\" | grep -q \"$1\"");
    given.command = null;
    given.test = List.of("./test.sh", "cannot");

    assertThat(given.bundle().report().main().command()).isEqualTo("./test.sh cannot @@");
  }

  @Test
  void aKeptCommandKeepsItsFlagsButNotTheValuesOfItsMacros() throws Exception {
    useTool("alpha\n", "grep -q alpha \"$1\" || exit 0; " + FAIL);
    given.command = "TOKEN=secret ./tool @@ --mode=thorough -DKEY=margin -o acme.bin";
    given.keepCommand = true;

    assertThat(given.bundle().report().main().command())
        .matches("TOKEN=\\w tool @@ --mode=thorough -DKEY=\\w -o \\w.bin");
  }

  @Test
  void whatAKeptCommandStillHasIsListedAndSoIsTheNameOfAWrapper() throws Exception {
    useTool("alpha\n", "grep -q alpha \"$1\" || exit 0; " + FAIL);
    given.shell("mv tool acme.sh");
    given.command = "./acme.sh @@ --mode=thorough -Wp,-DKEY=margin";
    given.keepCommand = true;

    assertThat(given.bundle().report().disclosure().words())
        .containsExactlyInAnyOrder("alpha", "thorough", "KEY", "acme.sh");
  }

  @Test
  void aMacroInAFlagForAnotherToolIsRenamedWithItsUses() throws Exception {
    given.useInput("k.cl", "int f(int a) { return MARGIN(a); }\n");
    given.script("tool", "grep -q bswap \"$1\" || exit 0; " + FAIL);
    given.command =
        "clang-15 -S -emit-llvm -target spir -Wp,-DMARGIN=__builtin_bswap32 @@ -o t.ll && ./tool t.ll";

    assertThat(zipOf(given.checkedBundle())).contains("bswap32").doesNotContain("MARGIN");
  }

  @Test
  void whatAScriptPrintsOfTheEnvironmentIsMaskedButItsOwnWordsAreNot() throws Exception {
    given.useInput("a.txt", "one\nalpha\n");
    given.script("test.sh", "echo \"BadWidth for $CUSTOMER\"; grep -q alpha \"$1\"");
    new Shell(given.directory).ok("CUSTOMER='zanzibar corp' reduce a.txt --test ./test.sh");

    assertThat(given.read("a.repro/ISSUE.md")).contains("BadWidth for [removed]");
  }

  @Test
  void aFileThatTheShellReadsIsReducedLikeAnyOther() throws Exception {
    useTool("alpha\n", "grep -q alpha \"$1\" || exit 0; " + FAIL);
    given.shell("echo export TOKEN=secret >acme.sh");
    given.command = ". ./acme.sh && ./tool @@";

    assertThat(zipOf(given.checkedBundle())).doesNotContain("acme", "secret");
  }

  @Test
  void nothingIsQuotedOfAFileThatCannotBeReduced() throws Exception {
    given.useInput(
        "acme.h",
        "static unsigned sum(unsigned a, unsigned margin) { return a + margin < a ? ~0u : a + margin; }\n");
    given.useInput("k.cl", "unsigned f(unsigned a, unsigned b) { return sum(a, b); }\n");
    String clang = "clang-15 -target spir64 -O2 -Xclang -no-opaque-pointers ";
    given.shell(clang + "-x cl -Xclang -emit-pch -S acme.h -o acme.pch");
    given.command = clang + "-c -emit-llvm -include-pch acme.pch @@" + TRANSLATE;

    Bundle bundle = given.bundle();

    assertThat(bundle.report().warnings()).anyMatch(warning -> warning.contains("left out"));
    assertThat(zipOf(bundle)).contains("uadd.sat").doesNotContain("acme", "margin", "icmp");
  }

  @Test
  void aHeaderFindsTheOneThatItIncludesFromAbove() throws Exception {
    given.shell("mkdir inc common; echo '#include \"../common/b.h\"' >inc/a.h");
    given.useInput("common/b.h", "#define SWAP __builtin_bswap32\n");
    given.useInput("k.cl", "#include \"a.h\"\nint f(int a) { return SWAP(a); }\n");
    given.script("tool", "grep -q bswap \"$1\" || exit 0; " + FAIL);
    given.command = "clang-15 -S -emit-llvm -target spir -Iinc @@ -o t.ll && ./tool t.ll";

    assertThat(zipOf(given.checkedBundle())).contains("LLVM ERROR: x").doesNotContain("common");
  }

  @Test
  void theOtherBugsAndTheInputsNameStayOutOfTheZip() throws Exception {
    useTool(
        "",
        "grep -q alpha \"$1\" || exit 0; grep -q beta \"$1\" || { echo 'LLVM ERROR: neighbour'; exit 1; }; "
            + FAIL);
    given.useInput("acme.txt", "alpha\nbeta\n");

    Bundle bundle = given.bundle();

    assertThat(bundle.report().otherBugs()).hasSize(1);
    assertThat(bundle.report().input()).isEqualTo("acme.txt");
    assertThat(zipOf(bundle)).doesNotContain("neighbour", "acme");
  }

  @Test
  void aSourceThatRunsOutOfItsBudgetStaysPrivateAndTheReportHasItsIr() throws Exception {
    given.useInput(
        "k.cpp", "// Ours\nunsigned margin(unsigned a) { return __builtin_bswap32(a); }\n");
    // Only the source's own candidates are slow.
    given.script("clang-15", "grep -qs Ours k.cpp || sleep 1.1; exec /usr/bin/clang-15 \"$@\"");
    given.script("tool", "grep -q bswap \"$1\" || exit 0; " + FAIL);
    given.command = "./clang-15 -S -emit-llvm @@ -o t.ll && ./tool t.ll";
    given.handovers = List.of(new CrossStage(given.kinds));
    given.explain = true;

    Bundle bundle = given.bundle();

    assertThat(bundle.report().disclosure().unpublished()).containsExactly("reduced.cpp");
    assertThat(zipOf(bundle))
        .contains("llvm.bswap", "repro.sh\n#!")
        .doesNotContain("margin", "reduced.cpp");
    assertThat(given.read("k.repro/reduced.cpp")).contains("bswap32");
    assertThat(given.check("k.repro"))
        .containsExactly(BundleCheck.Status.SAME, BundleCheck.Status.SAME);
  }

  @Test
  void controlCharactersAreLeftOutAndADamagedZipIsWrittenAnew() throws Exception {
    useTool(
        "alpha\n", "grep -q alpha \"$1\" || exit 0; printf 'LLVM ERROR: x\\033]y\\007\\n'; exit 1");
    given.bundle();
    given.shell("truncate -s 300 a.repro/repro.zip");

    assertThat(zipOf(given.bundle())).contains("x]y").doesNotContain("\033", "\007");
  }
}
