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
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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

  /**
   * Whether a copy of the product that a test installs compiles and trains for itself, and runs the
   * examples of full size. {@code bench/fresh-install} asks for that.
   */
  public static final boolean FROM_SCRATCH = Boolean.getBoolean("reduce.fromScratch");

  private static final Path LAUNCHER = ROOT.resolve("reducer-cli/src/main/sh/reduce");
  private static final Path TRAINING = ROOT.resolve("reducer-cli/src/main/training");
  private static final Pattern TEST_LIBRARY =
      Pattern.compile("junit|opentest4j|apiguardian|assertj|byte-buddy|archunit|surefire");
  private static final Path BIN = installLauncher();
  private static final int PATIENCE_MINUTES = 10;

  /** The launcher that {@code reduce} stands for in a line. */
  public static Path launcher() {
    return BIN.resolve("reduce");
  }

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
        String waits = whereStuck(process);
        Child.killTree(process.toHandle());
        throw new AssertionError("did not end: " + line + "\n" + waits);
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

  /** What each process of a line waits for, since a rare hang may not come again. */
  private static String whereStuck(Process process) throws IOException {
    String script =
        "ps -o pid,ppid,stat,wchan:20,time,args -p \"$0\" | cut -c-200; for id in $0; do"
            + " grep -qx java /proc/$id/comm && timeout 20 jstack $id; done | grep -E '^\"|at reduce'";
    String ids =
        Stream.concat(Stream.of(process.toHandle()), process.descendants())
            .map(each -> Long.toString(each.pid()))
            .collect(Collectors.joining(" "));
    Process report = new ProcessBuilder("sh", "-c", script, ids).redirectErrorStream(true).start();
    return new String(report.getInputStream().readAllBytes(), UTF_8);
  }

  private static String take(Path file) throws IOException {
    String text = new String(Files.readAllBytes(file), UTF_8);
    Files.delete(file);
    return text;
  }

  /**
   * The product's own launcher, on jars of the classes under test. To train the class archive takes
   * seconds, so an installation is kept until the classes change.
   */
  private static Path installLauncher() {
    try {
      Path home = Path.of("target/test-install").toAbsolutePath();
      List<Path> classPath =
          Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
              .filter(entry -> entry.endsWith("/classes") || entry.endsWith(".jar"))
              .map(Path::of)
              .filter(Shell::isOfTheProduct)
              .toList();
      String contents = listing(classPath) + listing(List.of(LAUNCHER, TRAINING));
      Path installed = home.resolve("contents");
      if (!Files.exists(installed) || !Files.readString(installed).equals(contents)) {
        install(classPath, home);
        Files.writeString(installed, contents);
      }
      return home.resolve("bin");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static boolean isOfTheProduct(Path entry) {
    return !TEST_LIBRARY.matcher(entry.getFileName().toString()).lookingAt();
  }

  /** Each file at or under some paths, with the time of its last change. */
  private static String listing(List<Path> paths) throws IOException {
    StringBuilder listing = new StringBuilder();
    for (Path path : paths) {
      try (Stream<Path> files = Files.walk(path)) {
        for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
          listing.append(file + " " + Files.getLastModifiedTime(file) + "\n");
        }
      }
    }
    return listing.toString();
  }

  private static void install(List<Path> classPath, Path home) throws IOException {
    FileUtils.deleteDirectory(home.toFile());
    Path lib = Files.createDirectories(home.resolve("lib"));
    int number = 100;
    for (Path entry : classPath) {
      Path jar = lib.resolve(++number + ".jar");
      if (Files.isDirectory(entry)) {
        ToolProvider.findFirst("jar")
            .orElseThrow()
            .run(System.out, System.err, "c0f", jar.toString(), "-C", entry.toString(), ".");
      } else {
        Files.createSymbolicLink(jar, entry);
      }
    }
    Files.createSymbolicLink(lib.resolve("training"), TRAINING);
    Child.writeProgram(
        Files.createDirectories(home.resolve("bin")).resolve("reduce"),
        Files.readAllBytes(LAUNCHER));
    new ProcessBuilder("env", "REDUCE_TRAINING=now", home.resolve("bin/reduce").toString(), "-V")
        .start()
        .onExit()
        .join();
  }
}
