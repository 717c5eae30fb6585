package reduce.spirv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** The installed compilers, assemblers and validators, as the judges of what the model does. */
public final class Tools {
  private Tools() {}

  /** What Debian's spirv-val says against a module; empty if it is valid. */
  public static String complaints(byte[] binary, String environment) {
    String command = "spirv-val --target-env " + environment + " - 2>&1 || echo rejected";
    return new String(run(binary, command), ISO_8859_1);
  }

  /** What the real spirv-as makes of a text. */
  public static byte[] assemble(String text, String options) {
    return run(text.getBytes(ISO_8859_1), "spirv-as " + options + " - -o -");
  }

  public static String disassemble(byte[] binary) {
    return new String(run(binary, "spirv-dis --comment -"), ISO_8859_1);
  }

  /**
   * Runs a command in a directory that holds a resource, and returns the out.spv that it writes.
   */
  static byte[] compile(String resource, String command) {
    String script =
        """
        directory=$(mktemp -d) && trap 'rm -r "$directory"' EXIT && cd "$directory" && cat >%s &&
        { { %s; } >log 2>&1 || { cat log >&2; false; }; } && cat out.spv
        """;
    try (InputStream in = Tools.class.getResourceAsStream(resource)) {
      return run(in.readAllBytes(), script.formatted(resource, command.replace("@@", resource)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static boolean has(String program) {
    return run(new byte[0], "command -v " + program + " || true").length > 0;
  }

  private static byte[] run(byte[] input, String command) {
    try {
      Process process =
          new ProcessBuilder("bash", "-c", command)
              .redirectError(ProcessBuilder.Redirect.INHERIT)
              .start();
      // Each of these tools reads all its input before it writes.
      try (var in = process.getOutputStream()) {
        in.write(input);
      }
      byte[] output = process.getInputStream().readAllBytes();
      assertThat(process.onExit().join().exitValue()).as(command).isZero();
      return output;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
