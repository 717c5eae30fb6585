package reduce.workflow.origin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reduce.harness.Scenario;
import reduce.harness.ScenarioTestBase;
import reduce.oracles.judge.Trial;
import reduce.origin.OriginTrace;
import reduce.shell.Command;
import reduce.workflow.chain.Outcome;
import reduce.workflow.explain.Explainer;
import reduce.workflow.kinds.Document;
import reduce.workflow.kinds.InputKind;
import reduce.workflow.kinds.InputKinds;
import reduce.workflow.kinds.KindNames;
import reduce.workflow.kinds.LoadedInput;
import reduce.workflow.kinds.Origin;
import reduce.workflow.kinds.TestSetup;
import reduce.workflow.kinds.text.TextKind;
import reduce.workflow.stored.Ending;

@Tag("slow")
class OriginTest extends ScenarioTestBase {
  private static final String CLANG =
      "clang-15 -c -target spir64 -O2 -emit-llvm -Xclang -no-opaque-pointers";
  private static final String THEN_TRANSLATE = " @@ -o t.bc && llvm-spirv-15 t.bc -o t.spv";

  private static final String METHOD =
      Scenario.TWO_BUGS.replace("@saturate", "@_ZNU3AS43SatIjE3addEjj");

  @BeforeEach
  void explain() {
    given.explain = true;
  }

  private List<String> origins() throws IOException, InterruptedException {
    return given.reduce().analysis().origins().stream().map(Origin::describe).toList();
  }

  /** An input's name without the directory of the test. */
  private String first() throws IOException, InterruptedException {
    return origins().get(0).replace(given.directory + "/", "");
  }

  private void writeHeader() throws IOException {
    Files.createDirectories(given.directory.resolve("inc"));
    Files.writeString(
        given.directory.resolve("inc/clamp.h"),
        """
        #define CLAMPED(sum, a) \\
          (sum < a ? ~0u : sum)

        static unsigned add(unsigned a, unsigned b) {
          unsigned sum = a + b;
          return CLAMPED(sum, a);
        }
        """);
  }

  private void useCaller(String name) throws IOException {
    writeHeader();
    given.useInput(
        name,
        """
        #include "inc/clamp.h"
        unsigned total(unsigned a, unsigned b) {
          return add(a, b);
        }
        """);
  }

  @Test
  void demanglesAMethodOfCppForOpenCl() throws Exception {
    given.useInput("a.ll", METHOD);
    assertThat(first()).isEqualTo("Sat<unsigned int>::add at a.ll:7 (call llvm.uadd.sat.i32)");
  }

  @Test
  void keepsTheMangledNameWithoutADemangler() throws Exception {
    given.useInput("a.ll", METHOD);
    given.installOnly("llvm-as-15", "llvm-dis-15", "llvm-spirv-15");
    assertThat(first()).startsWith("_ZNU3AS43SatIjE3addEjj at a.ll:7");
  }

  @Test
  void countsTheLinesOfALogWithItsOtherOutput() throws Exception {
    String prefixed =
        Scenario.TWO_BUGS
            .lines()
            .map(line -> "[build] " + line + "\n")
            .collect(Collectors.joining());
    given.useInput("build.log", "make all\n" + prefixed.replaceFirst("\n", "\n[build] 40% done\n"));
    assertThat(first()).startsWith("saturate at build.log:9 ");
  }

  @Test
  void saysWhoseLineItIsInBitcode() throws Exception {
    given.shell("llvm-as-15 a.ll -o a.bc");
    given.input = given.directory.resolve("a.bc");
    given.command = "llvm-spirv-15 @@ -o t.spv";
    String line = given.shell("llvm-dis-15 a.bc -o - | grep -n 'call i32' | cut -d: -f1").strip();
    assertThat(first()).startsWith("saturate at line " + line + " of llvm-dis-15's text of a.bc");
  }

  @Test
  void cppTakesItsLinesFromTheIr() throws Exception {
    useCaller("k.cpp");
    given.keepCommand = false;
    given.command = CLANG + " -g" + THEN_TRANSLATE;
    assertThat(first()).startsWith("add at inc/clamp.h:6, inlined in total at k.cpp:3");
  }

  @ParameterizedTest
  @ValueSource(strings = {"ocl-100", "nonsemantic-shader-100"})
  void readsTheDebugInfoOfSpirV(String set) throws Exception {
    given.useInput(
        "k.cl",
        """
        static int weigh(int v) {
          return popcount(v);
        }
        kernel void k(global int *p) {
          p[0] = weigh(p[1]);
        }
        """);
    given.shell(
        "clang-19 -c -g -O2 -target spir64 -emit-llvm k.cl -o k.bc && llvm-spirv-19 k.bc -o k.spv"
            + " --spirv-ext=+SPV_KHR_non_semantic_info --spirv-debug-info-version="
            + set);
    given.input = given.directory.resolve("k.spv");
    given.verify = false;
    given.command = null;
    given.script("test.sh", "spirv-dis \"$1\" | grep -q OpBitCount");
    given.test = List.of("./test.sh");
    assertThat(first()).startsWith("weigh at k.cl:2, inlined in k at k.cl:5");
  }

  @Test
  void aResumedRunFindsTheSameOrigin() throws Exception {
    List<Origin> first = given.reduceIn("out").analysis().origins();
    assertThat(first).isNotEmpty().isEqualTo(given.reduceIn("out").analysis().origins());
  }

  @Test
  void aFaultIsFatalWithAssertionsAndOtherwiseCostsOnlyTheOrigin() throws Exception {
    given.useFakeTool("one\nbad\n", (flags, input, limit) -> input.contains("bad") ? "oops" : "");
    given.kinds = new InputKinds(List.of(new Untraceable()));
    assertThatThrownBy(given::reduce).hasMessage("lost");

    Outcome outcome;
    ClassLoader loader = Explainer.class.getClassLoader();
    loader.setClassAssertionStatus(Explainer.class.getName(), false);
    try {
      outcome = given.reduce();
    } finally {
      loader.setClassAssertionStatus(Explainer.class.getName(), true);
    }

    assertThat(outcome.ending()).isEqualTo(Ending.FINISHED);
    assertThat(outcome.steps().get(0).text()).contains("bad").doesNotContain("one");
    assertThat(outcome.analysis().origins()).isEmpty();
    assertThat(outcome.statistics().warnings())
        .anyMatch(text -> text.contains("a fault in reduce"));
  }

  private record Untraceable() implements InputKind {
    @Override
    public KindNames names() {
      return new KindNames("text", "text", List.of(".txt"), "//");
    }

    @Override
    public LoadedInput open(TestSetup setup, Command command) {
      return new LoadedInput() {
        @Override
        public List<Attempt> representations(Trial original) throws InterruptedException {
          return new TextKind().open(setup, command).representations(original);
        }

        @Override
        public List<OriginTrace> trace(Document<?> original, Document<?> result, Trial first) {
          throw new IllegalStateException("lost");
        }
      };
    }
  }

  @Test
  @Tag("corpus")
  void followsClangThroughAHeaderAndAMacroAndExplainsInAtMostTwentyCalls() throws Exception {
    useCaller("k.cl");
    given.script(
        "clang-15",
        "[ $1 = --version ] || echo >>" + given.directory + "/calls\nexec clang-15 \"$@\"");
    given.command = "./" + CLANG + THEN_TRANSLATE;
    given.explain = false;
    given.reduce();
    int unexplained = given.read("calls").length();
    given.explain = true;
    assertThat(first()).isEqualTo("add at inc/clamp.h:6, from macro CLAMPED at inc/clamp.h:2");
    assertThat(given.read("calls")).hasSizeBetween(2 * unexplained, 2 * unexplained + 20);
  }
}
