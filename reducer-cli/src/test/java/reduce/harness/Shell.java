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
import reduce.command.Command;

/**
 * A user's shell in a folder, with {@code reduce} on its PATH.
 *
 * @param folder the working folder
 */
public record Shell(Path folder) {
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
      ProcessBuilder builder = new ProcessBuilder("bash", "-c", line).directory(folder.toFile());
      builder
          .redirectInput(new File("/dev/null"))
          .redirectOutput(out.toFile())
          .redirectError(err.toFile());
      builder.environment().put("PATH", BIN + ":" + System.getenv("PATH"));
      builder.environment().put("ROOT", ROOT.toString());
      builder.environment().put("CORPUS", ROOT.resolve("bench/corpus").toString());
      builder.environment().put("LC_ALL", "C.UTF-8");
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

  /** The text of a file in the folder. */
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

  /** A launcher for the classes under test, which are in no jar yet. */
  private static Path installLauncher() {
    try {
      Path launcher =
          Files.createDirectories(Path.of("target/test-bin").toAbsolutePath()).resolve("reduce");
      Files.writeString(
          launcher,
          "#!/bin/sh\nexec %s -ea -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Dreduce.launcher=\"$0\" -cp %s reduce.commands.Main \"$@\"\n"
              .formatted(
                  Command.quote(System.getProperty("java.home") + "/bin/java"),
                  Command.quote(System.getProperty("java.class.path"))));
      assertThat(launcher.toFile().setExecutable(true)).isTrue();
      return launcher.getParent();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
