package reduce.workflow.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import reduce.command.Command;
import reduce.oracles.Criteria;
import reduce.oracles.Refusal;

/** A user's folder, and the options of a reduction in it. */
final class Setting {
  /** llvm-spirv 15 stops at the first of its two bugs that it meets: an intrinsic, or a width. */
  static final String TWO_BUGS =
      """
      target triple = "spir64"

      declare i32 @llvm.uadd.sat.i32(i32, i32)

      define spir_func i32 @saturate(i32 %a, i32 %b) {
        %twice = shl i32 %a, 1
        %sum = call i32 @llvm.uadd.sat.i32(i32 %twice, i32 %b)
        ret i32 %sum
      }

      define spir_func i32 @narrow(i32 %a) {
        %low = trunc i32 %a to i24
        %square = mul i24 %low, %low
        %wide = zext i24 %square to i32
        ret i32 %wide
      }
      """;

  static final String TRANSLATE = "llvm-as-15 @@ -o t.bc && llvm-spirv-15 t.bc -o t.spv";

  final Path folder;
  Path input;
  @Nullable String command;
  @Nullable String regex;
  @Nullable String passesOn;
  @Nullable Duration timeout;
  @Nullable Duration maxTime;
  @Nullable Long memory;
  @Nullable Path llvmBin;
  List<String> test = List.of();
  boolean loose;
  boolean verify = true;
  boolean keepCommand = true;
  int jobs = 1;
  Listener listener = new Listener() {};
  private int runs;

  Setting(Path folder) {
    this.folder = folder;
    this.input = folder.resolve("missing.ll");
  }

  static Path corpus(String file) {
    return Path.of(System.getProperty("reduce.root"), "bench/corpus", file);
  }

  /** Takes the input and the command of a case of the corpus. */
  void useCase(String name) throws IOException {
    Map<String, String> settings = new HashMap<>();
    for (String line : Files.readAllLines(corpus(name + "/case.env"))) {
      String[] parts = line.split("=", 2);
      settings.put(parts[0], parts[1].replaceAll("^'|'$", ""));
    }
    input = corpus(name + "/" + settings.get("INPUT"));
    command = settings.get("COMMAND");
  }

  void useInput(String name, String text) throws IOException {
    input = Files.writeString(folder.resolve(name), text);
  }

  Path script(String name, String body) throws IOException {
    Path script = Files.writeString(folder.resolve(name), "#!/bin/sh\n" + body + "\n");
    assertThat(script.toFile().setExecutable(true)).isTrue();
    return script;
  }

  /** Runs a shell command in the folder, and gives what it prints. */
  String shell(String line) throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder("sh", "-c", line)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    process.waitFor();
    return output;
  }

  /** A command that starts a JVM with the product on its class path. */
  static List<String> java(String moreClassPath, String... words) {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classPath = System.getProperty("java.class.path") + File.pathSeparator + moreClassPath;
    return Stream.concat(
            Stream.of(java, "-XX:TieredStopAtLevel=1", "-cp", classPath), Stream.of(words))
        .toList();
  }

  Request request() {
    Criteria criteria =
        new Criteria(
            parse(command), regex, loose, parse(passesOn), test, timeout, memory, llvmBin, verify);
    return new Request(input, input.getParent(), folder, criteria, jobs, maxTime, keepCommand);
  }

  Outcome reduce() throws InterruptedException {
    return reduceIn("out" + ++runs);
  }

  Outcome reduceIn(String name) throws InterruptedException {
    try (Reduction reduction = Reduction.start(request(), listener)) {
      return reduction.run(folder.resolve(name));
    }
  }

  Result result() throws InterruptedException {
    return reduce().results().get(0);
  }

  void assertRefused(int status, String... words) {
    assertThatThrownBy(this::reduce)
        .hasMessageContainingAll(words)
        .isInstanceOfSatisfying(
            Refusal.class, refusal -> assertThat(refusal.status()).isEqualTo(status));
  }

  private static @Nullable Command parse(@Nullable String line) {
    return line == null ? null : Command.parse(line);
  }
}
