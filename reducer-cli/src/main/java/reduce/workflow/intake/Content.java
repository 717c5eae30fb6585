package reduce.workflow.intake;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;

/** What a file holds, told by its first bytes. */
enum Content {
  BITCODE,
  SPIRV,
  ZIP,
  TAR,
  COMPRESSED,
  OTHER_ARCHIVE,
  BINARY,
  TEXT;

  private static final int TAR_MAGIC_AT = 257;
  private static final int HEAD_BYTES = 512;

  static Content of(Path file) throws IOException {
    byte[] head;
    try (InputStream in = Files.newInputStream(file)) {
      head = in.readNBytes(HEAD_BYTES);
    }
    String hex = HexFormat.of().formatHex(head);
    if (startsWithAny(hex, "4243c0de", "dec0170b")) {
      return BITCODE;
    } else if (startsWithAny(hex, "03022307", "07230203")) {
      return SPIRV;
    } else if (startsWithAny(hex, "504b0304", "504b0506")) {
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
    for (String magic : magics) {
      if (hex.startsWith(magic)) {
        return true;
      }
    }
    return false;
  }

  private static boolean hasZero(byte[] bytes) {
    for (byte value : bytes) {
      if (value == 0) {
        return true;
      }
    }
    return false;
  }
}
