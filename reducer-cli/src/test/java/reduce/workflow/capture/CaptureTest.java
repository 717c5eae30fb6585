package reduce.workflow.capture;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import reduce.harness.Shell;

/** The capture command, with real builds and real tools. */
@Tag("slow")
class CaptureTest {
  /** Surveys the calls, and reduces none. */
  private static final String CAPTURE = "reduce capture --write-jobs jobs ";

  @TempDir Path directory;
  private Shell user;

  @BeforeEach
  void makeModules() {
    user = new Shell(directory);
    user.ok(
        """
        llvm-as-14 $CORPUS/ir-freeze/floor.ll -o freeze.bc
        llvm-as-15 $CORPUS/ir-select/floor.ll -o select.bc
        echo 'target triple = "spir64"' | llvm-as-14 -o good.bc
        """);
  }

  private JsonNode index() throws IOException {
    return user.json("cat triage/index.json");
  }

  private JsonNode capture(String script) throws IOException {
    Files.writeString(directory.resolve("script"), script);
    user.ok(CAPTURE + "-- bash script");
    return index();
  }

  private static List<String> inputsOf(JsonNode index) {
    return index.get("bugs").findValues("inputs").stream()
        .flatMap(JsonNode::valueStream)
        .map(JsonNode::asText)
        .toList();
  }

  @Test
  void aParallelBuildRunsOnceAndItsBugGetsABundleThatChecks() throws IOException {
    Files.writeString(
        directory.resolve("CMakeLists.txt"),
        """
        cmake_minimum_required(VERSION 3.20)
        project(kernels NONE)
        foreach(name freeze good)
          add_custom_target(${name} ALL VERBATIM COMMAND sh -c "echo >>ran"
            COMMAND llvm-spirv-14 ${CMAKE_SOURCE_DIR}/${name}.bc -o ${CMAKE_BINARY_DIR}/${name}.spv)
        endforeach()
        """);

    user.ok("cmake -G Ninja -B build && reduce capture --no-explain -- ninja -C build -k0 -j2");

    assertThat(user.read("build/ran")).hasSize(2);
    assertThat(user.ok("wc -c <build/freeze.spv")).as("no replay writes there").isEqualTo("0\n");
    assertThat(inputsOf(index())).containsExactly("freeze.bc");
    assertThat(user.ok("cat triage/*.repro/reduced.ll")).contains("freeze");
    assertThat(user.read("triage/junit.xml")).contains("failures=\"1\"");
    assertThat(user.ok("unzip -p triage/*.repro/repro.zip | strings"))
        .doesNotContain(directory.toString(), "calls/");
    assertThat(user.run("rm -r build *.bc; reduce check triage").out()).contains("same");
  }

  @Test
  void theProgramHasItsOwnStreamsAndADaemonOutlivesIt() {
    String program =
        "cat; echo complaint >&2; llvm-spirv-14 good.bc; (sleep 2; cat good.bc >late) >/dev/null 2>&1 &";

    Shell.Done done = user.run("echo words | reduce capture -q -- sh -c '" + program + "'");

    assertThat(done.status()).isZero();
    assertThat(done.out()).startsWith("words\n");
    assertThat(done.err()).isEqualTo("complaint\n");
    user.ok("for i in $(seq 100); do cmp -s late good.bc && exit; sleep 0.1; done; exit 1");
  }

  @Test
  void aStaticProgramThatClearsTheEnvironmentAndIgnoresTheFailureIsSeen() throws IOException {
    Files.writeString(
        directory.resolve("app.c"),
        """
        #include <sys/wait.h>
        #include <unistd.h>
        int main(int count, char **words) {
          char *none[] = {0};
          if (!vfork()) execve(words[1], words + 1, none);
          wait(0);
          return unlink(words[2]);
        }
        """);

    JsonNode index = capture("gcc -static app.c && ./a.out $(command -v llvm-spirv-14) freeze.bc");

    assertThat(inputsOf(index)).containsExactly("freeze.bc");
    assertThat(directory.resolve("freeze.bc")).doesNotExist();
  }

  @Test
  void anInputFromAPipeADescriptorOrAResponseFileIsKept() throws IOException {
    JsonNode index =
        capture(
            """
            cat freeze.bc | llvm-spirv-14 - -o a.spv
            llvm-spirv-14 <(cat freeze.bc) -o b.spv
            llvm-spirv-14 /dev/stdin -o c.spv <freeze.bc
            echo freeze.bc -o d.spv >flags; llvm-spirv-14 @flags; rm flags
            """);

    assertThat(index.get("bugs")).hasSize(1);
    assertThat(inputsOf(index)).hasSize(4).contains("standard input of llvm-spirv-14");
  }

  @Test
  void temporaryHeadersAndOnlyTheVariablesThatMatterAreKept() throws IOException {
    JsonNode index =
        capture(
            """
            mkdir -p jit/include
            printf '#ifdef BOOM\\n#pragma clang __debug llvm_fatal_error\\n#endif\\n' >jit/include/a.h
            echo '#include "a.h"' | CCC_OVERRIDE_OPTIONS=+-DBOOM TOKEN=hunter2 \\
              clang-15 -fno-crash-diagnostics -I $PWD/jit/include -x c -c - -o jit/a.o
            rm -r jit
            """);

    assertThat(index.at("/bugs/0/title").asText()).contains("llvm_fatal_error");
    assertThat(index.at("/bugs/0/command").asText())
        .startsWith("CCC_OVERRIDE_OPTIONS=+-DBOOM clang");
    assertThat(user.run("grep -r hunter2 triage jobs").status()).isEqualTo(1);
  }

  @Test
  void invalidSpirvIsBlamedOnTheCallThatWroteItWhereverItGoes() throws IOException {
    JsonNode index =
        capture(
            """
            llvm-spirv-15 select.bc -o named.spv; spirv-val named.spv; rm named.spv
            llvm-spirv-15 select.bc
            llvm-spirv-15 select.bc -o - | wc -c
            llvm-spirv-15 good.bc
            """);

    assertThat(index.get("bugs")).hasSize(1);
    assertThat(inputsOf(index)).hasSize(3).allMatch(input -> input.startsWith("select.bc (calls/"));
  }

  @Test
  void aCallThatOutlastsTheTimeoutIsEndedAndIsAHang() throws IOException {
    user.ok(
        "mkdir bin; printf '#!/bin/sh\\ngrep -q hang $1 && sleep 600\\n' >bin/opt; chmod +x bin/opt; echo hang >a.txt");

    user.ok(CAPTURE + "--timeout 1 -- sh -c 'bin/opt a.txt; touch after'");

    assertThat(index().at("/bugs/0/signature/kind").asText()).isEqualTo("hang");
    assertThat(directory.resolve("after")).exists();
  }

  @Test
  void aCallStaysWhileTheBuildTakesItsOutputForUpToDate() throws IOException {
    user.ok("cp select.bc a.bc; printf 'a.spv: a.bc\\n\\tllvm-spirv-15 a.bc\\n' >Makefile");

    user.ok(CAPTURE + "-- make; " + CAPTURE + "-- make");
    assertThat(inputsOf(index())).containsExactly("a.bc");

    user.ok("cp good.bc a.bc; " + CAPTURE + "-- make -B");
    assertThat(index().get("bugs")).isEmpty();
  }

  @Test
  void jobsAreGatheredWithoutAnotherRunAndTheBugIsThenKnown() {
    String program = " --no-explain -- sh -c 'echo >>ran; llvm-spirv-14 freeze.bc; true'";

    assertThat(user.ok(CAPTURE + program + " && sh jobs && reduce capture --gather" + program))
        .contains("lines in triage/");
    assertThat(user.read("ran")).hasSize(1);
    assertThat(user.ok("reduce capture --known triage --out-dir next" + program))
        .contains("0 new bugs, 1 known");
  }

  @Test
  void anInterruptKeepsTheCallsSoFar() throws IOException {
    Shell.Done done =
        user.run(
            """
            reduce capture -- sh -c 'llvm-spirv-14 freeze.bc; touch waiting; exec sleep 600' &
            until [ -e waiting ]; do sleep 0.1; done; kill $!; wait $!
            """);

    assertThat(done.status()).isEqualTo(130);
    assertThat(done.err()).contains("reduce capture --out-dir triage");
    user.ok(CAPTURE);
    assertThat(inputsOf(index())).containsExactly("freeze.bc");
  }

  @Test
  void afterCtrlCTheProgramCleansUp() {
    user.run(
        """
        set -m
        reduce capture -- sh -c 'trap "sleep 3; touch cleaned; exit" INT; touch waiting; sleep 600' &
        until [ -e waiting ]; do sleep 0.1; done; sleep 0.2; kill -INT -- -$!; wait $!
        """);

    assertThat(directory.resolve("cleaned")).exists();
  }

  @Test
  void aCallThatCannotBeKeptIsNamedAndTheLogWorks() {
    assertThat(user.run("reduce capture -v -- sh -c 'llvm-spirv-14 --bogus; true'").err())
        .contains("leaves out 1 failing call")
        .doesNotContain("internal error");
  }

  @Test
  void aProgramThatRunsNoKnownToolOrFailsByItselfIsNoSuccess() {
    Shell.Done none = user.run("reduce capture -- sh -c 'gcc --version; ls'");

    assertThat(none.status()).isEqualTo(2);
    assertThat(none.err()).contains("ran no tool that reduce knows. It ran: gcc, ls, sh");
    assertThat(directory.resolve("triage")).doesNotExist();
    assertThat(user.run("reduce capture -- sh -c 'llvm-spirv-14 good.bc; exit 7'").status())
        .isEqualTo(1);
  }

  @Test
  void aDirectoryOfTheUsersIsRefusedBeforeTheProgramRuns() {
    assertThat(user.run("reduce capture --out-dir . -- touch ran").err())
        .contains("holds other files");
    assertThat(directory.resolve("ran")).doesNotExist();
  }
}
