package reduce.opencl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The real clang, as the judge of whether source is valid. */
final class Clang {
  private static final List<String> COMMAND =
      List.of(
          "clang-15",
          "-target",
          "spir64",
          "-x",
          "cl",
          "-Werror=implicit-int",
          "-Werror=implicit-function-declaration",
          "-Werror=return-type",
          "-Werror=uninitialized",
          "-Werror=int-conversion",
          "-Werror=incompatible-pointer-types");

  private Clang() {}

  /** Asserts that each source compiles. */
  static void assertAccepts(String standard, List<String> sources) {
    try {
      Path folder = Files.createTempDirectory("reduce-test");
      List<Path> files = new ArrayList<>();
      for (String source : sources) {
        files.add(Files.writeString(folder.resolve(files.size() + ".cl"), source));
      }
      try {
        run(Stream.concat(Stream.of("-fsyntax-only", "-cl-std=" + standard), files.stream()));
      } finally {
        for (Path file : files) {
          Files.delete(file);
        }
        Files.delete(folder);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A file as clang's preprocessor gives it. */
  static String preprocess(Path file, List<String> flags) throws IOException {
    return run(Stream.concat(Stream.of("-E", "-P", "-w", "-cl-no-stdinc", file), flags.stream()));
  }

  private static String run(Stream<?> arguments) throws IOException {
    List<String> words = Stream.concat(COMMAND.stream(), arguments.map(String::valueOf)).toList();
    Process clang = new ProcessBuilder(words).redirectErrorStream(true).start();
    String output = new String(clang.getInputStream().readAllBytes(), UTF_8);
    assertThat(clang.onExit().join().exitValue()).as(output).isZero();
    return output;
  }
}
