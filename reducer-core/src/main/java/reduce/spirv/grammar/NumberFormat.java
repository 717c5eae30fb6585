package reduce.spirv.grammar;

/**
 * How a literal number is laid out in words.
 *
 * @param exponentBits zero for an integer
 */
public record NumberFormat(int width, boolean isSigned, int exponentBits) {
  private static final int BFLOAT16 = 0;
  private static final int FLOAT8_E4M3 = 4214;

  static NumberFormat integer(int width, boolean isSigned) {
    return new NumberFormat(width, isSigned, 0);
  }

  static NumberFormat ieee(int width) {
    return new NumberFormat(width, true, width == 64 ? 11 : width == 32 ? 8 : 5);
  }

  /** A float whose type names an encoding. */
  static NumberFormat encoded(int width, int encoding) {
    return new NumberFormat(
        width, true, encoding == BFLOAT16 ? 8 : encoding == FLOAT8_E4M3 ? 4 : 5);
  }

  public boolean isFloat() {
    return exponentBits > 0;
  }

  public int words() {
    return (width + 31) / 32;
  }
}
