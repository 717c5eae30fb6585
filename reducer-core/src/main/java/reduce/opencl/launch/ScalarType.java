package reduce.opencl.launch;

import java.math.BigInteger;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The types of a launch's values. A value is held as its bits, extended with zeros. */
public enum ScalarType {
  CHAR(1),
  UCHAR(1),
  SHORT(2),
  USHORT(2),
  INT(4),
  UINT(4),
  LONG(8),
  ULONG(8),
  FLOAT(4),
  DOUBLE(8);

  private final int bytes;

  ScalarType(int bytes) {
    this.bytes = bytes;
  }

  public static Optional<ScalarType> named(String name) {
    return Stream.of(values()).filter(type -> type.toString().equals(name)).findFirst();
  }

  public int bytes() {
    return bytes;
  }

  public boolean isFloating() {
    return this == FLOAT || this == DOUBLE;
  }

  public boolean isSigned() {
    return !name().startsWith("U");
  }

  /** The unsigned integer type of the same size. */
  public ScalarType unsigned() {
    return Stream.of(UCHAR, USHORT, UINT, ULONG)
        .filter(type -> type.bytes == bytes)
        .findAny()
        .orElseThrow();
  }

  /**
   * Reads a value. An integer may be written as signed or as unsigned.
   *
   * @throws NumberFormatException if it is no value of this type
   */
  long parse(String text, boolean isHex) {
    if (isFloating()) {
      String spelt = text.replaceFirst("(?i)inf$", "Infinity").replaceFirst("(?i)nan$", "NaN");
      return this == FLOAT ? of(Float.parseFloat(spelt)) : of(Double.parseDouble(spelt));
    }
    BigInteger value =
        isHex ? new BigInteger(text.replaceFirst("0[xX]", ""), 16) : new BigInteger(text);
    if (value.bitLength() + (value.signum() < 0 ? 1 : 0) > Byte.SIZE * bytes) {
      throw new NumberFormatException(text);
    }
    return truncated(value.longValue());
  }

  public String print(long bits) {
    return switch (this) {
      case FLOAT -> String.valueOf(Float.intBitsToFloat((int) bits)).replaceFirst("\\.0$", "");
      case DOUBLE -> String.valueOf(Double.longBitsToDouble(bits)).replaceFirst("\\.0$", "");
      default -> isSigned() ? String.valueOf(extended(bits)) : Long.toUnsignedString(bits);
    };
  }

  /** The bits of a number, as a C cast gives them. */
  public long of(double number) {
    return switch (this) {
      case FLOAT -> truncated(Float.floatToIntBits((float) number));
      case DOUBLE -> Double.doubleToLongBits(number);
      default -> truncated((long) number);
    };
  }

  /** The number that some bits stand for, rounded if it is a large integer. */
  public double numberOf(long bits) {
    return switch (this) {
      case FLOAT -> Float.intBitsToFloat((int) bits);
      case DOUBLE -> Double.longBitsToDouble(bits);
      default -> this == ULONG && bits < 0 ? 0x1p64 + bits : (double) extended(bits);
    };
  }

  /** The bits of a value of another type, after a C cast to this one. */
  public long cast(ScalarType from, long bits) {
    if (from == this) {
      return bits;
    }
    return isFloating() || from.isFloating()
        ? of(from.numberOf(bits))
        : truncated(from.extended(bits));
  }

  /** Whether C++ streams, and so Oclgrind, can read the value as a decimal number. */
  boolean isReadable(long bits) {
    double size = Math.abs(numberOf(bits));
    double least = this == FLOAT ? Float.MIN_NORMAL : Double.MIN_NORMAL;
    return size == 0 || (size >= least && Double.isFinite(size));
  }

  long truncated(long bits) {
    return bits << spareBits() >>> spareBits();
  }

  long extended(long bits) {
    return isSigned() ? bits << spareBits() >> spareBits() : bits;
  }

  private int spareBits() {
    return Long.SIZE - Byte.SIZE * bytes;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
