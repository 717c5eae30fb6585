package reduce.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.spi.ToolProvider;
import org.apache.commons.io.FileUtils;
import reduce.oracles.process.Child;
import reduce.shell.Command;

/**
 * A user's shell in a directory, with {@code reduce} on its PATH.
 *
 * @param directory the working directory
 */
public record Shell(Path directory) {
  /** The top of the checkout. */
  public static final Path ROOT = Path.of(System.getProperty("reduce.root"));

  private static final Path BIN = installLauncher();
  private static final int PATIENCE_MINUTES = 10;

  /** What a line printed, and its exit status. */
  public record Done(int status, String out, String err) {}

  /** Runs a line of bash. In it, {@code $CORPUS} is the corpus and {@code $ROOT} the checkout. */
  public Done run(String line) {
    try {
      Path out = Files.createTempFile("out", ".txt");
      Path err = Files.createTempFile("err", ".txt");
      ProcessBuilder builder = new ProcessBuilder("bash", "-c", line).directory(directory.toFile());
      builder
          .redirectInput(new File("/dev/null"))
          .redirectOutput(out.toFile())
          .redirectError(err.toFile());
      builder.environment().put("PATH", BIN + ":" + System.getenv("PATH"));
      builder.environment().put("ROOT", ROOT.toString());
      builder.environment().put("CORPUS", ROOT.resolve("bench/corpus").toString());
      builder.environment().put("LC_ALL", "C.UTF-8");
      builder.environment().put("REDUCE_JAVA_OPTS", "-ea");
      Process process = builder.start();
      if (!process.waitFor(PATIENCE_MINUTES, TimeUnit.MINUTES)) {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
        throw new AssertionError("did not end: " + line);
      }
      return new Done(process.exitValue(), take(out), take(err));
    } catch (IOException | InterruptedException e) {
      throw new AssertionError(line, e);
    }
  }

  /** Runs a line that must succeed, and gives its standard output. */
  public String ok(String line) {
    Done done = run(line);
    assertThat(done.status()).as("%s%n%s%s", line, done.out(), done.err()).isZero();
    return done.out();
  }

  /** The text of a file in the directory. */
  public String read(String file) {
    return ok("cat -- " + Command.quote(file));
  }

  /** The JSON that a line prints. */
  public JsonNode json(String line) throws IOException {
    return new ObjectMapper().readTree(ok(line));
  }

  /** Skips the test on a machine without clspv, which no package has. */
  public void assumeClspv() {
    assumeTrue(run("command -v clspv").status() == 0, "clspv is not on PATH");
  }

  private static String take(Path file) throws IOException {
    String text = new String(Files.readAllBytes(file), UTF_8);
    Files.delete(file);
    return text;
  }

  /** The product's own launcher, which starts quickly, on jars of the classes under test. */
  private static Path installLauncher() {
    try {
      Path home = Path.of("target/test-install").toAbsolutePath();
      FileUtils.deleteDirectory(home.toFile());
      Path lib = Files.createDirectories(home.resolve("lib"));
      int number = 100;
      for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
        Path jar = lib.resolve(++number + ".jar");
        if (entry.endsWith("/classes")) {
          ToolProvider.findFirst("jar")
              .orElseThrow()
              .run(System.out, System.err, "c0f", jar.toString(), "-C", entry, ".");
        } else if (entry.endsWith(".jar")) {
          Files.createSymbolicLink(jar, Path.of(entry));
        }
      }
      Files.createSymbolicLink(
          lib.resolve("training"), ROOT.resolve("reducer-cli/src/main/training"));
      Path launcher = Files.createDirectories(home.resolve("bin")).resolve("reduce");
      Child.writeProgram(
          launcher, Files.readAllBytes(ROOT.resolve("reducer-cli/src/main/sh/reduce")));
      return launcher.getParent();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
