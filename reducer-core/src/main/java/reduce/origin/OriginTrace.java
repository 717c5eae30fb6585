package reduce.origin;

import java.util.List;

/**
 * The way back from a part of a result to where it was written.
 *
 * @param spots the part's own first
 * @param code a word or two for the part, such as its opcode; empty if its line speaks for itself
 */
public record OriginTrace(List<SourceLocation> spots, String code) {
  public static OriginTrace of(SourceLocation spot, String code) {
    return new OriginTrace(List.of(spot), code);
  }
}
