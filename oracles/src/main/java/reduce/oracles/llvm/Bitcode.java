package reduce.oracles.llvm;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the first bytes of a bitcode file say. */
public final class Bitcode {
  private static final int MAGIC = 0xdec04342;
  private static final int WRAPPER_MAGIC = 0x0b17c0de;
  private static final String CHAR6 =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";
  private static final Pattern PRODUCER = Pattern.compile("^.LLVM(\\d{1,2})\\.");

  /** Where every writer since LLVM 3.8 starts its name: a length and then six bits a letter. */
  private static final int NAME_OFFSET = 16;

  private static final int NAME_LETTERS = 8;

  private Bitcode() {}

  public static boolean is(byte[] file) {
    int magic = file.length < Integer.BYTES ? 0 : littleEndian(file).getInt(0);
    return magic == MAGIC || magic == WRAPPER_MAGIC;
  }

  /** The major version of the LLVM that wrote a file, if it names a release. */
  public static OptionalInt producer(byte[] file) {
    if (!is(file) || file.length < NAME_OFFSET + Long.BYTES) {
      return OptionalInt.empty();
    }
    long bits = littleEndian(file).getLong(NAME_OFFSET);
    StringBuilder name = new StringBuilder();
    for (int letter = 0; letter < NAME_LETTERS; letter++) {
      name.append(CHAR6.charAt((int) (bits >>> (6 * letter)) & 63));
    }
    Matcher version = PRODUCER.matcher(name);
    return version.find()
        ? OptionalInt.of(Integer.parseInt(version.group(1)))
        : OptionalInt.empty();
  }

  private static ByteBuffer littleEndian(byte[] file) {
    return ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN);
  }
}
