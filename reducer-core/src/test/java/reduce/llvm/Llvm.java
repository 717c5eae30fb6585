package reduce.llvm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;

/** One installed version of LLVM, as the judge of what the model reads and writes. */
public record Llvm(int version) {
  /** What llvm-as says against a module; empty if it is valid, debug info included. */
  public String complaints(String module) {
    return new String(
        run(module, "llvm-as-" + version + " -o /dev/null 2>&1 || echo rejected"), UTF_8);
  }

  /** The module as llvm-dis prints it after llvm-as. */
  public String canonical(String module) {
    return new String(run(module, "llvm-as-%d | llvm-dis-%d".formatted(version, version)), UTF_8);
  }

  public String compile(String kernel, String flags) {
    String clang = "clang-%d -x cl -cl-std=CL2.0 -target spir64 -S -emit-llvm %s -o - -";
    return new String(run(kernel, clang.formatted(version, flags)), UTF_8);
  }

  public String disassemble(Path bitcode) {
    return new String(run("", "llvm-dis-%d '%s' -o -".formatted(version, bitcode)), UTF_8);
  }

  public static String resource(String name) {
    try (InputStream in = Llvm.class.getResourceAsStream(name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static byte[] run(String input, String command) {
    try {
      Process process =
          new ProcessBuilder("bash", "-o", "pipefail", "-c", command)
              .redirectError(ProcessBuilder.Redirect.INHERIT)
              .start();
      // Each of these tools reads all its input before it writes.
      try (var in = process.getOutputStream()) {
        in.write(input.getBytes(UTF_8));
      }
      byte[] output = process.getInputStream().readAllBytes();
      assertThat(process.onExit().join().exitValue()).as(command).isZero();
      return output;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
