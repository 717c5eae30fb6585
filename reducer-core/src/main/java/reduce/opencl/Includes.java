package reduce.opencl;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import reduce.opencl.preprocess.Environment;

/** Where a source's headers are found, and what the command defines before it is read. */
public final class Includes {
  /** For a source that needs no other file and no definition. */
  public static final Includes NONE = new Includes(Environment.NONE);

  private final Environment environment;

  private Includes(Environment environment) {
    this.environment = environment;
  }

  /**
   * Reads {@code -I}, {@code -D}, {@code -U}, {@code -include} and {@code -cl-std} from a command.
   *
   * @param source the file, beside which its headers are sought first
   * @param workingDirectory where the command's relative paths start
   * @param charset how the headers are encoded
   */
  public static Includes of(
      Path source, Path workingDirectory, List<String> commandWords, Charset charset) {
    return new Includes(Environment.of(source, workingDirectory, commandWords, charset));
  }

  Environment environment() {
    return environment;
  }
}
