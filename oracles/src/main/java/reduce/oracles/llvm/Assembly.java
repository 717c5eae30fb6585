package reduce.oracles.llvm;

import java.util.Optional;

/**
 * What LLVM made of a module's text.
 *
 * @param bitcode empty if the text does not parse or verify
 * @param complaints what LLVM printed
 */
public record Assembly(Optional<byte[]> bitcode, String complaints) {
  /** Whether LLVM threw the debug info away, which it does with only a warning. */
  public boolean lostDebugInfo() {
    return complaints.contains("ignoring invalid debug info")
        || complaints.contains("ignoring debug info");
  }
}
