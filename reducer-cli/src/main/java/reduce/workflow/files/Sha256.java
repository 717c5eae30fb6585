package reduce.workflow.files;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.codec.digest.DigestUtils;
import reduce.engine.Cache;

/** The hash of a file. {@link Cache#digest} gives that of a text. */
public final class Sha256 {
  private Sha256() {}

  /** In hexadecimal. */
  public static String of(Path file) throws IOException {
    try (InputStream bytes = Files.newInputStream(file)) {
      return DigestUtils.sha256Hex(bytes);
    }
  }
}
