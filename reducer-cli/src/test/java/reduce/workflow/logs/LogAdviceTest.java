package reduce.workflow.logs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import reduce.harness.Scenario;
import reduce.harness.Shell;
import reduce.oracles.UserError;

/** The lines that are offered for the log of a failed build. */
class LogAdviceTest {
  @TempDir Path directory;

  /** What reduce says of a log, with DIR for the directory. */
  private String adviceOn(String log) throws IOException {
    Files.createDirectories(directory.resolve("build"));
    for (String file : List.of("a.bc", "good.bc", "my k.cl", "t.ll")) {
      Files.writeString(directory.resolve(file), "");
    }
    try (Scenario given = new Scenario(directory)) {
      given.useInput("build.log", log.replace("DIR", directory.toString()));
      return catchThrowableOfType(UserError.class, given::bundle)
          .getMessage()
          .replace(directory.toString(), "DIR");
    }
  }

  private List<String> linesFor(String log) throws IOException {
    return adviceOn(log).lines().filter(line -> line.startsWith("  ")).map(String::strip).toList();
  }

  @Test
  void ninjasStepLosesItsOtherStagesAndACiServersTimes() throws IOException {
    assertThat(
            linesFor(
                """
                2026-01-02T03:04:05.678Z [1/2] llvm-spirv DIR/good.bc\r
                2026-01-02T03:04:05.678Z FAILED: k.spv\r
                2026-01-02T03:04:05.678Z cd DIR/build && clspv -DN=2 "DIR/my k.cl" -o k.spv && cmake -E touch x\r
                """))
        .containsExactly(
            "cd DIR/build && reduce 'DIR/my k.cl' --command 'clspv -DN=2 @@ -o k.spv'");
  }

  @Test
  void ofMakesParallelRecipesOnlyTheOneThatFailedIsOffered() throws IOException {
    assertThat(
            linesFor(
                """
                make[1]: Entering directory 'DIR/build'
                llvm-spirv-14 ../a.bc -o a.spv
                llvm-spirv-14 ../good.bc -o good.spv
                make[1]: *** [Makefile:3: a.spv] Error 13
                make[1]: Leaving directory 'DIR/build'
                make: *** [Makefile:9: all] Error 2
                """))
        .containsExactly("cd DIR/build && reduce ../a.bc --command 'llvm-spirv-14 @@ -o a.spv'");
  }

  @Test
  void noCommandIsBlamedForATargetThatItMayNotBelongTo() throws IOException {
    String failure = "make: *** [Makefile:3: a] Error 8\n";

    assertThat(linesFor("llvm-spirv a.bc\nllvm-spirv good.bc\nInvalid\n" + failure)).isEmpty();
    assertThat(linesFor("llvm-spirv good.bc\n" + failure)).isEmpty();
    assertThat(linesFor("llvm-spirv a.bc\nInvalid\n" + failure)).hasSize(1);
  }

  @Test
  void aPipeOfLitIsTakenWholeThoughTheLogQuotesBinaryOutput() throws IOException {
    assertThat(
            linesFor(
                "PASS: another test\n".repeat(40)
                    + """
                      # RUN: at line 1
                      llvm-as < DIR/t.ll | llvm-spirv -o - | FileCheck DIR/t.ll # RUN: at line 1
                      # executed command: llvm-as
                      # | BC\0\0
                      # executed command: llvm-spirv -o -
                      # error: command failed with exit status: -6
                      """))
        .containsExactly("reduce DIR/t.ll --command 'llvm-as <@@ | llvm-spirv -o -'");
  }

  @Test
  void aTemporaryFileOfClvkThatIsGoneLeadsToCapture() throws IOException {
    assertThat(
            adviceOn(
                """
                [CLVK] About to run "/opt/clspv clvk-a/source.cl -o clvk-a/compiled.spv"
                [CLVK] Return code was: 0
                [CLVK] About to run "/opt/clspv clvk-b/source.cl -o clvk-b/compiled.spv"
                [CLVK] Return code was: 34304
                """))
        .contains("reduce clvk-b/source.cl --command", "reduce capture --")
        .doesNotContain("clvk-a");
  }

  @Test
  void aLogThatShowsNoCommandLeadsToCapture() throws IOException {
    assertThat(adviceOn("[ 33%] Generating a.spv\ngmake[2]: *** [build.make:75: a.spv] Error 13\n"))
        .contains("shows no failing command", "reduce capture --");
  }

  @Test
  void shellSyntaxInALogStaysTextOrIsNotOffered() throws IOException {
    assertThat(
            linesFor(
                "FAILED: a\nclspv '-DX=$(touch ran)' a.bc\nFAILED: b\nclspv $(touch ran) good.bc\n"))
        .containsExactly("reduce a.bc --command 'clspv '\\''-DX=$(touch ran)'\\'' @@'");
    assertThat(directory.resolve("ran")).doesNotExist();
  }

  @Test
  @Tag("slow")
  void theLineForClangsCrashReproducerReducesIt() {
    Shell user = new Shell(directory);
    user.ok(
        "printf 'int x;\\n#pragma clang __debug llvm_fatal_error\\n' >a.c; ! clang-15 -c a.c -fcrash-diagnostics-dir=crash");

    String line = user.run("reduce crash/*.sh").err().lines().toList().get(1);

    assertThat(user.ok(line + " --keep-command")).contains("llvm_fatal_error", "Attach");
  }
}
