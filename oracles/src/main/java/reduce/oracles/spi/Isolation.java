package reduce.oracles.spi;

import java.util.List;

/**
 * One pass of a tool, and the module that it fails on.
 *
 * @param pass its name; empty for a back end that is run whole
 * @param module LLVM IR or SPIR-V, as it is just before the pass
 * @param commands shell commands that run the pass alone on {@code @@}. The first that fails as the
 *     tool did is taken. For invalid output, they write {@link #SPIRV}
 * @param breaksModule whether the pass succeeds in the tool, but leaves IR that does not verify
 */
@SuppressWarnings("ArrayRecordComponent") // Too large to copy, and never changed.
public record Isolation(String pass, byte[] module, List<String> commands, boolean breaksModule) {
  /** The file that the validator will read. */
  public static final String SPIRV = "out.spv";

  /** A pass that fails alone as its tool does. */
  public static Isolation of(String pass, byte[] module, List<String> commands) {
    return new Isolation(pass, module, commands, false);
  }
}
