package reduce.opencl.launch;

import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What a launch gives one parameter: a value, or the contents of a buffer.
 *
 * @param values the bits of each; none for a null pointer
 */
public record Argument(ScalarType type, List<Long> values, Role role) {
  /** What becomes of the values. */
  public enum Role {
    /** The kernel gets them. */
    INPUT,
    /** The kernel gets them, and they are compared after it has run. */
    DUMPED,
    /** They only give the size of a local array. */
    LOCAL
  }

  /** The values in some little-endian bytes, of which the type's size divides the number. */
  public static Argument of(ScalarType type, byte[] bytes, Role role) {
    return new Argument(
        type,
        IntStream.range(0, bytes.length / type.bytes())
            .mapToObj(index -> read(type, bytes, index * type.bytes()))
            .toList(),
        role);
  }

  public static Argument filled(ScalarType type, int count, double number, Role role) {
    return new Argument(type, Collections.nCopies(count, type.of(number)), role);
  }

  /** The bits of one value among little-endian bytes. */
  public static long read(ScalarType type, byte[] bytes, int offset) {
    long bits = 0;
    for (int at = type.bytes() - 1; at >= 0; at--) {
      bits = (bits << Byte.SIZE) | Byte.toUnsignedLong(bytes[offset + at]);
    }
    return bits;
  }

  /** How many bytes it has. */
  public int size() {
    return values.size() * type.bytes();
  }

  public byte[] bytes() {
    byte[] bytes = new byte[size()];
    for (int at = 0; at < bytes.length; at++) {
      bytes[at] = (byte) (values.get(at / type.bytes()) >>> (Byte.SIZE * (at % type.bytes())));
    }
    return bytes;
  }

  /** The same bytes, as values of another type if they can be. */
  public Argument viewedAs(ScalarType other) {
    return other != type && size() % other.bytes() == 0 ? of(other, bytes(), role) : this;
  }

  public Argument with(List<Long> others) {
    return new Argument(type, List.copyOf(others), role);
  }

  public Argument as(Role other) {
    return new Argument(type, values, other);
  }
}
