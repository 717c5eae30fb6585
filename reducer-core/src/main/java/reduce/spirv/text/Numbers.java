package reduce.spirv.text;

import java.math.BigInteger;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import reduce.spirv.grammar.NumberFormat;

/** Literal numbers as text, in the spellings that spirv-as reads back to the same bits. */
final class Numbers {
  private static final Pattern HEX_FLOAT =
      Pattern.compile("([-+]?)0[xX](\\p{XDigit}*)\\.?(\\p{XDigit}*)[pP]([-+]?\\d{1,5})");

  private Numbers() {}

  /** The text of a number; empty if only its words can say it exactly. */
  static Optional<String> print(NumberFormat format, int[] words) {
    if (format.width() > 64) {
      return Optional.empty();
    }
    long bits = Integer.toUnsignedLong(words[0]) | (words.length > 1 ? (long) words[1] << 32 : 0);
    if (format.isFloat()) {
      return printFloat(format, bits);
    }
    int unused = 64 - format.width();
    long value = format.isSigned() ? (bits << unused) >> unused : (bits << unused) >>> unused;
    return (words.length > 1 ? value == bits : (int) value == words[0])
        ? Optional.of(format.isSigned() ? Long.toString(value) : Long.toUnsignedString(value))
        : Optional.empty();
  }

  private static Optional<String> printFloat(NumberFormat format, long bits) {
    int width = format.width();
    boolean isHalf = width == 16 && format.exponentBits() == 5 && bits >>> 16 == 0;
    if (!isHalf && !(width == 32 && format.exponentBits() == 8) && format.exponentBits() != 11) {
      return Optional.empty();
    }
    int fractionBits = width - 1 - format.exponentBits();
    int highest = (1 << format.exponentBits()) - 1;
    int exponent = (int) (bits >>> fractionBits) & highest;
    long fraction = bits & ((1L << fractionBits) - 1);
    String sign = bits >>> (width - 1) == 0 ? "" : "-";
    if (exponent == 0) {
      return fraction == 0 ? Optional.of(sign + "0.0") : Optional.empty();
    }
    if (exponent == highest || isHalf) {
      int digits = (fractionBits + 3) / 4;
      String hex = Long.toHexString((1L << fractionBits | fraction) << (4 * digits - fractionBits));
      String mantissa = ("1." + hex.substring(1)).replaceFirst("\\.?0*$", "");
      int power = exponent - highest / 2;
      return Optional.of(sign + "0x" + mantissa + (power < 0 ? "p" : "p+") + power);
    }
    return Optional.of(
        width == 32
            ? Float.toString(Float.intBitsToFloat((int) bits))
            : Double.toString(Double.longBitsToDouble(bits)));
  }

  /**
   * The words of a number.
   *
   * @throws NumberFormatException if the text is no number, or does not fit
   */
  static int[] parse(NumberFormat format, String text) {
    BigInteger bits = format.isFloat() ? parseFloat(format, text) : parseInteger(format, text);
    return IntStream.range(0, format.words())
        .map(i -> bits.shiftRight(32 * i).intValue())
        .toArray();
  }

  private static BigInteger parseInteger(NumberFormat format, String text) {
    boolean isNegative = text.startsWith("-");
    String digits = text.substring(isNegative ? 1 : 0);
    boolean isHex = digits.startsWith("0x") || digits.startsWith("0X");
    BigInteger value =
        new BigInteger(
            digits.substring(isHex ? 2 : 0), isHex ? 16 : digits.startsWith("0") ? 8 : 10);
    int width = format.width();
    if (isNegative) {
      value = value.negate();
    } else if (isHex && format.isSigned() && value.bitLength() == width) {
      value = value.subtract(BigInteger.ONE.shiftLeft(width));
    }
    if (format.isSigned() ? value.bitLength() >= width : isNegative || value.bitLength() > width) {
      throw new NumberFormatException(text);
    }
    return value;
  }

  private static BigInteger parseFloat(NumberFormat format, String text) {
    Matcher hex = HEX_FLOAT.matcher(text);
    if (!hex.matches()) {
      // Every narrower float is a double too, and infinities have no hexadecimal form in Java.
      double value = format.width() == 64 ? Double.parseDouble(text) : Float.parseFloat(text);
      if (!hex.reset(Double.toHexString(value)).matches()) {
        throw new NumberFormatException(text);
      }
    }
    BigInteger digits = new BigInteger(hex.group(2) + hex.group(3), 16);
    int power = Integer.parseInt(hex.group(4)) - 4 * hex.group(3).length();
    BigInteger magnitude = digits.signum() == 0 ? digits : magnitude(format, digits, power);
    return hex.group(1).equals("-") ? magnitude.setBit(format.width() - 1) : magnitude;
  }

  /** The bits of digits times a power of two, rounded towards zero as spirv-as does. */
  private static BigInteger magnitude(NumberFormat format, BigInteger digits, int power) {
    int fractionBits = format.width() - 1 - format.exponentBits();
    int highest = (1 << format.exponentBits()) - 1;
    int exponent = Math.max(1, digits.bitLength() - 1 + power + highest / 2);
    if (exponent > highest) {
      return BigInteger.valueOf(highest).shiftLeft(fractionBits);
    }
    // The leading one of a normal number carries into the exponent.
    BigInteger mantissa = digits.shiftLeft(power + highest / 2 - exponent + fractionBits);
    return BigInteger.valueOf(exponent - 1L).shiftLeft(fractionBits).add(mantissa);
  }
}
