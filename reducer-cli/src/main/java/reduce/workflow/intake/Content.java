package reduce.workflow.intake;

import java.util.HexFormat;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a file holds, told by its first bytes. */
enum Content {
  ZIP,
  TAR,
  COMPRESSED,
  OTHER_ARCHIVE,
  BINARY,
  TEXT;

  private static final int TAR_MAGIC_AT = 257;

  static Content of(byte[] head) {
    String hex = HexFormat.of().formatHex(head);
    if (startsWithAny(hex, "504b0304", "504b0506")) {
      return ZIP;
    } else if (startsWithAny(hex, /* gzip */ "1f8b", /* bzip2 */ "425a68", /* xz */ "fd377a585a")) {
      return COMPRESSED;
    } else if (startsWithAny(
        hex, /* zstd */ "28b52ffd", /* 7z */ "377abcaf", /* rar */ "526172211a")) {
      return OTHER_ARCHIVE;
    } else if (hex.startsWith(/* ustar */ "7573746172", 2 * TAR_MAGIC_AT) && hasZero(head)) {
      return TAR;
    }
    return hasZero(head) && !startsWithAny(hex, /* UTF-16 */ "fffe", "feff") ? BINARY : TEXT;
  }

  private static boolean startsWithAny(String hex, String... magics) {
    return Stream.of(magics).anyMatch(hex::startsWith);
  }

  private static boolean hasZero(byte[] bytes) {
    return IntStream.range(0, bytes.length).anyMatch(at -> bytes[at] == 0);
  }
}
