package reduce.oracles.spi;

import java.util.List;

/**
 * How a tool runs LLVM's optimiser.
 *
 * @param optionPrefix the words before an option for LLVM, such as {@code -mllvm}
 * @param namingFlags those that make the tool keep the names of values, so that a diff is short
 * @param hasBackEnd whether the tool goes on to generate code
 */
public record Optimiser(List<String> optionPrefix, List<String> namingFlags, boolean hasBackEnd) {}
