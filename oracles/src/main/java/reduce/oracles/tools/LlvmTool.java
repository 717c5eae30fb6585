package reduce.oracles.tools;

import java.util.Optional;
import reduce.oracles.spi.Tool;

/** One of the programs that come with LLVM itself. */
interface LlvmTool extends Tool {
  @Override
  default Optional<String> tracker() {
    return Optional.of(Clang.TRACKER);
  }

  @Override
  default Optional<String> debianPackage() {
    return Optional.of("llvm-15");
  }

  @Override
  default boolean readsIrText() {
    return true;
  }
}
