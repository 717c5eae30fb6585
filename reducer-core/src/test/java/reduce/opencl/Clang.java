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
  /** Without the driver, which would start a process for each file. */
  private static final String COMPILE =
      "clang-15 -cc1 -triple spir64 -x cl -fsyntax-only -finclude-default-header"
          + " -fdeclare-opencl-builtins -fno-caret-diagnostics -Werror=implicit-int"
          + " -Werror=implicit-function-declaration -Werror=return-type -Werror=uninitialized"
          + " -Werror=int-conversion -Werror=incompatible-pointer-types -cl-std=";

  private static final String PREPROCESS = "clang-15 -target spir64 -x cl -E -P -w -cl-no-stdinc";

  private record Ended(int status, String output) {}

  private Clang() {}

  /** Asserts that each source compiles. */
  static void assertAccepts(String standard, List<String> sources) {
    assertThat(errors(standard, sources)).allMatch(List::isEmpty);
  }

  /** The errors in each source, warnings of sloppy code among them. */
  static List<List<String>> errors(String standard, List<String> sources) {
    try {
      Path directory = Files.createTempDirectory("reduce-test");
      List<Path> files = new ArrayList<>();
      for (String source : sources) {
        files.add(Files.writeString(directory.resolve(files.size() + ".cl"), source));
      }
      try {
        return errorsInFiles(standard, files);
      } finally {
        for (Path file : files) {
          Files.delete(file);
        }
        Files.delete(directory);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A file as clang's preprocessor gives it. */
  static String preprocess(Path file, List<String> flags) throws IOException {
    Ended clang = run(PREPROCESS, Stream.concat(Stream.of(file), flags.stream()));
    assertThat(clang.status()).as(clang.output()).isZero();
    return clang.output();
  }

  private static List<List<String>> errorsInFiles(String standard, List<Path> files)
      throws IOException {
    Ended clang = run(COMPILE + standard, files.stream());
    List<String> all = clang.output().lines().filter(line -> line.contains(" error: ")).toList();
    List<List<String>> errors =
        files.stream()
            .map(file -> all.stream().filter(line -> line.startsWith(file + ":")).toList())
            .toList();
    assertThat(clang.status())
        .as(clang.output())
        .isEqualTo(errors.stream().allMatch(List::isEmpty) ? 0 : 1);
    return errors;
  }

  private static Ended run(String command, Stream<?> arguments) throws IOException {
    List<String> words =
        Stream.concat(Stream.of(command.split(" ")), arguments.map(String::valueOf)).toList();
    Process clang = new ProcessBuilder(words).redirectErrorStream(true).start();
    String output = new String(clang.getInputStream().readAllBytes(), UTF_8);
    return new Ended(clang.onExit().join().exitValue(), output);
  }
}
