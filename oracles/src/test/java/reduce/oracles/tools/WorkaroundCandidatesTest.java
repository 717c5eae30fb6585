package reduce.oracles.tools;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import reduce.oracles.host.Host;
import reduce.oracles.judge.Trial;
import reduce.oracles.process.Call;
import reduce.oracles.process.Limits;
import reduce.oracles.process.Run;
import reduce.oracles.process.TestCase;
import reduce.oracles.spi.Workaround;
import reduce.shell.Command;

class WorkaroundCandidatesTest {
  private static final Host HOST = Host.local(Path.of(""), System.getenv(), PlugIns::all);

  @AfterAll
  static void closeHost() {
    HOST.close();
  }

  private static WorkaroundCandidates of(String line, int stage, String output) {
    return of(line, stage, output, "");
  }

  private static WorkaroundCandidates of(String line, int stage, String output, String code) {
    Command command = Command.parse(line);
    Run run =
        new Run(stage, Run.Termination.EXITED, 1, output, "", Duration.ZERO, Optional.empty());
    return new WorkaroundCandidates(
        new Trial(TestCase.of(command, "input", new byte[0]), run, () -> "any", output),
        code,
        HOST.toolbox());
  }

  private static List<String> lines(Stream<WorkaroundCandidates.Candidate> candidates) {
    return candidates.map(candidate -> candidate.command().toString()).toList();
  }

  @Test
  void levelsGoDownFromTheOneThatHolds() {
    assertThat(lines(of("clang-19 -O3 @@ && llvm-spirv-19 t.bc", 1, "").of(List.of(), List.of())))
        .containsExactly(
            "clang-19 -O1 @@ && llvm-spirv-19 t.bc", "clang-19 -O0 @@ && llvm-spirv-19 t.bc");
    assertThat(lines(of("clspv @@", 0, "").of(List.of(), List.of()))).endsWith("clspv @@ -O0");
    assertThat(lines(of("opt-19 '-passes=default<O2>' @@", 0, "").of(List.of(), List.of())))
        .containsExactly("opt-19 '-passes=default<O1>' @@");
    assertThat(lines(of("llc-19 -O0 @@", 0, "").of(List.of(), List.of()))).isEmpty();
  }

  @Test
  void aLevelAtWhichAnInlineFunctionHasNoBodyIsNotTried() {
    assertThat(lines(of("clang-19 -O2 @@", 0, "", "inline int f() {}").of(List.of(), List.of())))
        .containsExactly("clang-19 -O1 @@");
  }

  @Test
  void theExtensionThatTheErrorNamesIsTurnedOn() {
    assertThat(
            lines(
                of(
                        "llvm-spirv-19 @@",
                        0,
                        "requires the following SPIR-V extension:\n SPV_INTEL_function_pointers")
                    .of(List.of(), List.of())))
        .containsExactly("llvm-spirv-19 @@ --spirv-ext=+SPV_INTEL_function_pointers");
  }

  /** The commands that lack a flag, if the result needs every flag and every pass is blamed. */
  private static List<String> dropsOf(String line, String... passes) {
    List<String> words = List.of(line.split(" "));
    return lines(
        of(line, Command.parse(line).stages().size() - 1, "")
            .of(List.of(passes), words)
            .filter(each -> each.change().cost() != Workaround.Cost.OPTIMISATION)
            .filter(each -> !each.change().from().isEmpty()));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "llc-22 -verify-machineinstrs -mtriple=spirv64 -filetype=obj @@",
        "clang-22 -ftrapv -fsanitize=null -Werror -cl-std=CL2.0 -fsomething-new @@",
        "llvm-spirv-19 --spirv-max-version=1.2 -r @@",
        "spirv-cross --msl --es @@",
        "clspv -spv-version=1.5 @@ -o a.spv && spirv-val --target-env=vulkan1.2 -g a.spv",
        "opt-22 -passes=licm @@",
        "spirv-opt --licm @@",
        "unknown --fast @@"
      })
  void noTargetCheckLanguageOrOnlyPassIsDropped(String line) {
    assertThat(dropsOf(line, "licm")).isEmpty();
  }

  @Test
  void aFlagThatOnlyTunesOrOnePassOfSeveralMayBeDropped() {
    assertThat(dropsOf("clspv -g -cl-mad-enable @@"))
        .containsExactly("clspv -cl-mad-enable @@", "clspv -g @@");
    assertThat(dropsOf("opt-19 -passes=sroa,licm,dce @@", "licm"))
        .containsExactly("opt-19 -passes=sroa,dce @@");
    assertThat(dropsOf("spirv-opt --ccp --merge-return @@", "ccp"))
        .containsExactly("spirv-opt --merge-return @@");
  }

  @Test
  void clspvSaysWhatItsSwitchesDemandAndKeepsAChosenPointerWidth() {
    assertThat(of("clspv @@", 0, "").of(List.of(), List.of()).map(each -> each.change().demand()))
        .anyMatch(demand -> demand.contains("VK_KHR_shader_untyped_pointers"))
        .anyMatch(demand -> demand.contains("bufferDeviceAddress"));
    assertThat(lines(of("clspv -arch=spirv32 @@", 0, "").of(List.of(), List.of())))
        .noneMatch(line -> line.contains("physical"));
  }

  @ParameterizedTest
  @CsvSource({
    "19, IndVarSimplifyPass",
    "19, LoopVectorizePass",
    "19, SLPVectorizerPass",
    "19, LoopIdiomRecognizePass",
    "19, LoopFullUnrollPass",
    "22, instcombine",
    "15, Loop Strength Reduction",
    "22, CodeGen Prepare",
    "22, consthoist",
    "22, mergeicmps",
    "22, Control Flow Optimizer",
    "22, Machine Common Subexpression Elimination",
    "22, Machine code sinking",
    "22, Early Machine Loop Invariant Code Motion",
    "22, Peephole Optimizations",
    "22, Machine Copy Propagation Pass"
  })
  void clangAndOptTakeTheSwitchThatTurnsAPassOff(int version, String pass) throws Exception {
    List<WorkaroundCandidates.Candidate> candidates =
        Stream.of(
                "clang-" + version + " -c -x c /dev/null -o out",
                "opt-" + version + " -O2 /dev/null -o out")
            .flatMap(
                line ->
                    of(line, 0, "")
                        .of(List.of(pass), List.of())
                        .filter(each -> each.change().cost() == Workaround.Cost.ONE_PASS))
            .toList();

    assertThat(candidates).isNotEmpty();
    for (WorkaroundCandidates.Candidate candidate : candidates) {
      Run run =
          HOST.runner()
              .run(Call.of(TestCase.of(candidate.command().stages().get(0).words()), Limits.NONE));
      assertThat(run.succeeded()).as(run.output()).isTrue();
    }
  }
}
