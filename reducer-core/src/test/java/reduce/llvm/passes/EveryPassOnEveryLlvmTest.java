package reduce.llvm.passes;

import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import reduce.llvm.Sample;

/** The same properties on what each supported clang emits, with and without optimisation. */
@Tag("corpus")
class EveryPassOnEveryLlvmTest extends EveryPassTest {
  @Override
  Stream<Sample> samples() {
    return Sample.all();
  }
}
