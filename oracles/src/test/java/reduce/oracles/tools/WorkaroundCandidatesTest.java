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
    Command command = Command.parse(line);
    Run run =
        new Run(stage, Run.Termination.EXITED, 1, output, "", Duration.ZERO, Optional.empty());
    return new WorkaroundCandidates(
        new Trial(TestCase.of(command, "input", new byte[0]), run, () -> "any", output),
        HOST.toolbox());
  }

  private static List<String> lines(Stream<WorkaroundCandidates.Candidate> candidates) {
    return candidates.map(candidate -> candidate.command().toString()).toList();
  }

  @Test
  void levelsGoDownFromTheOneThatHolds() {
    assertThat(lines(of("clang-19 -O3 @@ && llvm-spirv-19 t.bc", 1, "").forPasses(List.of())))
        .containsExactly(
            "clang-19 -O1 @@ && llvm-spirv-19 t.bc", "clang-19 -O0 @@ && llvm-spirv-19 t.bc");
    assertThat(lines(of("clspv @@", 0, "").forPasses(List.of()))).containsExactly("clspv @@ -O0");
    assertThat(lines(of("opt-19 '-passes=default<O1>' @@", 0, "").forPasses(List.of())))
        .containsExactly("opt-19 '-passes=default<O0>' @@");
    assertThat(lines(of("llc-19 -O0 @@", 0, "").forPasses(List.of()))).isEmpty();
  }

  @Test
  void theExtensionThatTheErrorNamesIsTurnedOn() {
    assertThat(
            lines(
                of(
                        "llvm-spirv-19 @@",
                        0,
                        "requires the following SPIR-V extension:\n SPV_INTEL_function_pointers")
                    .forPasses(List.of())))
        .containsExactly("llvm-spirv-19 @@ --spirv-ext=+SPV_INTEL_function_pointers");
  }

  @ParameterizedTest
  @CsvSource({"-verify-machineinstrs", "-mllvm -verify-each", "--validate-after-all", "-Werror"})
  void turningACheckOffIsNoWorkaround(String flag) {
    assertThat(of("clang " + flag + " @@", 0, "").without(flag, Command.parse("clang @@")))
        .isEmpty();
  }

  @Test
  void aValidatorKeepsItsFlags() {
    WorkaroundCandidates candidates = of("clspv -g @@ -o - | spirv-val --strict", 1, "");

    assertThat(candidates.without("-g", Command.parse("clspv @@ -o - | spirv-val --strict")))
        .isPresent();
    assertThat(candidates.without("--strict", Command.parse("clspv -g @@ -o - | spirv-val")))
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "19, IndVarSimplifyPass",
    "19, LoopVectorizePass",
    "19, SLPVectorizerPass",
    "19, LoopIdiomRecognizePass",
    "19, LoopFullUnrollPass",
    "22, instcombine"
  })
  void clangAndOptTakeTheSwitchThatTurnsAPassOff(int version, String pass) throws Exception {
    List<WorkaroundCandidates.Candidate> candidates =
        Stream.of(
                "clang-" + version + " -c -x c /dev/null -o out",
                "opt-" + version + " -O2 /dev/null -o out")
            .flatMap(
                line ->
                    of(line, 0, "")
                        .forPasses(List.of(pass))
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
