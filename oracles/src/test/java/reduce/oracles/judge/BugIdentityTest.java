package reduce.oracles.judge;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import reduce.engine.Signature;
import reduce.oracles.failure.Diagnosis;
import reduce.oracles.process.Run;

class BugIdentityTest {
  /** An UNREACHABLE at a line, with a stack of some functions as gdb prints it. */
  private static Signature unreachable(int line, String functions) {
    StringBuilder output =
        new StringBuilder("Odd type\nUNREACHABLE executed at FooPass.cpp:" + line + "!\n");
    int depth = 0;
    for (String function : functions == null ? new String[0] : functions.split(" ")) {
      output.append("#%d  0x00007f0000001abc in %s ()\n".formatted(depth++, function));
    }
    Run run =
        new Run(
            0, Run.Termination.EXITED, 134, output.toString(), "", Duration.ZERO, Optional.empty());
    return Diagnosis.of(() -> "tool", run, run.output()).signature();
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "the same callers,        8, n::type n::constant n::global, true,  true,  true",
    "a recursion in between,  8, n::type n::type n::constant,   true,  true,  true",
    "another outer caller,    8, n::type n::constant n::other,  true,  true,  true",
    "no stack,                8, ,                              true,  true,  true",
    "another caller,          8, n::type n::parameter n::body,  false, false, false",
    "a line that has moved,   9, n::type n::constant,           false, true,  false",
    "an inlined function,     9, n::constant n::body,           false, true,  false"
  })
  void theCallersCountWhereBothStacksAreKnown(
      String name,
      int line,
      String stack,
      boolean sameBuild,
      boolean otherBuild,
      boolean otherProgram) {
    Signature ours = unreachable(8, "n::type n::constant n::body");
    Signature other = unreachable(line, stack);

    assertThat(Stream.of(BugIdentity.values()).map(identity -> identity.isSame(ours, other)))
        .containsExactly(sameBuild, otherBuild, otherProgram);
    assertThat(Stream.of(BugIdentity.values()).map(identity -> identity.isSame(other, ours)))
        .containsExactly(sameBuild, otherBuild, otherProgram);
  }

  @Test
  void aCrashWithNoMessageNeedsItsFrames() {
    Signature traced = new Signature("tool", "signal", "SIGSEGV", "", List.of("n::type"));

    assertThat(BugIdentity.SAME_BUILD.isSame(traced, new Signature("tool", "signal", "SIGSEGV")))
        .isFalse();
  }
}
