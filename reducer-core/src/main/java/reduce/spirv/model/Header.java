package reduce.spirv.model;

import java.util.Optional;

/**
 * The five words before the instructions.
 *
 * @param version {@link #UNSTATED} for assembly that leaves it to the assembler
 */
public record Header(int version, int generator, int bound, int schema, boolean isBigEndian) {
  public static final int MAGIC = 0x07230203;
  public static final int WORDS = 5;
  public static final int UNSTATED = -1;

  /** The generator word that spirv-as writes. */
  public static final int ASSEMBLER = 0x00070000;

  public Header withBound(int newBound) {
    return new Header(version, generator, newBound, schema, isBigEndian);
  }

  /** The version as in {@code 1.4}; empty if it is unstated, or a word of another shape. */
  public Optional<String> versionName() {
    return (version & 0xFF0000FF) == 0
        ? Optional.of((version >> 16) + "." + ((version >> 8) & 0xFF))
        : Optional.empty();
  }
}
