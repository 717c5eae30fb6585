package reduce.oracles.spi;

import java.util.List;

/**
 * How a tool runs LLVM's optimiser.
 *
 * @param optionPrefix the words before an option for LLVM, such as {@code -mllvm}
 * @param printFlags those that make the tool write IR as text
 * @param hasBackEnd whether the tool goes on to generate code
 */
public record Optimiser(List<String> optionPrefix, List<String> printFlags, boolean hasBackEnd) {}
