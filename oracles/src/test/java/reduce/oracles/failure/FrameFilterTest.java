package reduce.oracles.failure;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import org.junit.jupiter.api.Test;
import reduce.engine.Signature;

/** The name that a title gives a crash. */
class FrameFilterTest {
  private static Optional<String> culprit(String... functions) {
    return Diagnosis.culprit(Failures.signature(Failures.SEGFAULT, Failures.trace(functions)));
  }

  @Test
  void isTheFirstFunctionBelowTheAccessors() {
    assertThat(
            culprit(
                "llvm::Value::getType() const",
                "llvm::GEPOperator::getPointerOperand()",
                "decltype(auto) llvm::cast<A, B>(B*)",
                "llvm::BasicBlock::getTerminator()",
                "clspv::FooPass::runOnGep(llvm::Module&)"))
        .hasValue("clspv::FooPass::runOnGep");
  }

  @Test
  void isThePassRatherThanTheLibraryThatItCalls() {
    assertThat(culprit("llvm::computeKnownBits(V*)", "??", "??", "clspv::FooPass::run(M&)"))
        .hasValue("FooPass");
    assertThat(culprit("llvm::computeKnownBits(V*)", "??")).hasValue("llvm::computeKnownBits");
  }

  @Test
  void isNeverAnOffsetOrWhatRunsThePasses() {
    assertThat(culprit("llvm::Type::getScalarType()", "??", "llvm::FPPassManager::run(F&)"))
        .isEmpty();
    assertThat(
            Diagnosis.culprit(Failures.signature("LLVM ERROR: odd\n1.\tRunning pass \"verify\"")))
        .isEmpty();
  }

  @Test
  void ofASharedAssertionIsItsCaller() {
    String trace = Failures.trace("decltype(auto) llvm::dyn_cast<A, B>(B*)", "helper(int)");
    Signature signature =
        Failures.signature("Casting.h:5: cast: Assertion `isa' failed.\n" + trace);

    assertThat(Diagnosis.culprit(signature)).hasValue("helper");
  }
}
