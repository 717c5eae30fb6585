package reduce.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import reduce.oracles.UserError;
import reduce.oracles.host.Host;
import reduce.oracles.judge.FailureSpec;
import reduce.oracles.judge.Regex;
import reduce.oracles.process.Child;
import reduce.oracles.process.Programs;
import reduce.oracles.process.Runner;
import reduce.oracles.spi.Tool;
import reduce.oracles.tools.PlugIns;
import reduce.shell.Command;
import reduce.workflow.Destination;
import reduce.workflow.Workflow;
import reduce.workflow.bundle.Bundle;
import reduce.workflow.chain.Chain;
import reduce.workflow.chain.Outcome;
import reduce.workflow.chain.TimeLimit;
import reduce.workflow.check.BundleCheck;
import reduce.workflow.handover.CrossStage;
import reduce.workflow.handover.Handover;
import reduce.workflow.handover.IsolatePass;
import reduce.workflow.intake.InputExtractor;
import reduce.workflow.kinds.InputKinds;
import reduce.workflow.reduction.StepResult;
import reduce.workflow.reproducer.CheckResult;
import reduce.workflow.reproducer.Reproducer;
import reduce.workflow.request.Listener;
import reduce.workflow.request.Request;
import reduce.workflow.request.SearchSettings;
import reduce.workflow.stored.OutputDirectory;

/**
 * A user's directory and options. A test sets the fields, and then reduces or checks in-process.
 */
public final class Scenario implements AutoCloseable {
  /** llvm-spirv 15 stops at the first of its two bugs that it meets: an intrinsic, or a width. */
  public static final String TWO_BUGS =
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

  public static final String TRANSLATE = "llvm-as-15 @@ -o t.bc && llvm-spirv-15 t.bc -o t.spv";

  /** The name of the journal in an output directory. */
  public static final String JOURNAL = OutputDirectory.JOURNAL;

  public final Path directory;
  public Path input;
  public @Nullable String command;
  public @Nullable String regex;
  public @Nullable String passesOn;
  public @Nullable Duration timeout;
  public @Nullable Duration maxTime;
  public @Nullable Long memory;
  public @Nullable Path llvmBin;
  public List<String> test = List.of();
  public boolean loose;
  public boolean verify = true;
  public boolean keepCommand = true;
  public boolean explain;
  public int jobs = 1;
  public Listener listener = new Listener() {};
  public InputKinds kinds = Workflow.KINDS;
  public List<Handover> handovers = List.of(new CrossStage(kinds), new IsolatePass(kinds));
  private @Nullable Host host;
  private int runs;

  public Scenario(Path directory) {
    this.directory = directory;
    this.input = directory.resolve("missing.ll");
  }

  /** This machine, unless the test has asked for other tools. */
  public Host host() {
    if (host == null) {
      host = Hosts.real(directory);
    }
    return host;
  }

  @Override
  public void close() {
    if (host != null) {
      host.close();
      host = null;
    }
  }

  /** From here on the command is {@code ./tool @@}, and no process runs. */
  public FakeTool useFakeTool(String text, FakeTool.Behaviour behaviour) throws IOException {
    FakeTool tool = new FakeTool(behaviour);
    close();
    host = Hosts.fake(directory, tool);
    useInput("a.txt", text);
    script("tool", "");
    command = "./tool @@";
    return tool;
  }

  /** From here on, a runner answers every call, and PATH has a shell but no compiler. */
  public void useRunner(Runner runner) throws IOException {
    installOnly();
    close();
    host = Hosts.fake(directory, runner, directory.resolve("bin"));
  }

  /** From here on, PATH has these tools and no other compiler. */
  public void installOnly(String... tools) throws IOException {
    Path bin = Files.createDirectories(directory.resolve("bin"));
    for (String tool :
        Stream.concat(
                Stream.of("sh", "bash", "grep", "mktemp", "cp", "rm", "dirname", "sleep"),
                Stream.of(tools))
            .toList()) {
      Files.createSymbolicLink(
          bin.resolve(tool), Programs.of(System.getenv()).find(tool).orElseThrow());
    }
    close();
    host = Host.local(directory, Map.of("PATH", bin.toString()), PlugIns::all);
  }

  /** From here on, this is the only plug-in. */
  public void plugIn(Tool tool) {
    close();
    host = Host.local(directory, System.getenv(), builds -> List.of(tool));
  }

  public String read(String file) throws IOException {
    return Files.readString(directory.resolve(file));
  }

  /** Collects the warnings from here on. */
  public List<String> warnings() {
    List<String> heard = new ArrayList<>();
    listener =
        new Listener() {
          @Override
          public void warning(String message) {
            heard.add(message);
          }
        };
    return heard;
  }

  public static Path corpus(String file) {
    return Path.of(System.getProperty("reduce.root"), "bench/corpus", file);
  }

  /** Takes the input and the command of a case of the corpus. */
  public void useCase(String name) throws IOException {
    Map<String, String> settings = settingsOf(name);
    input = corpus(name + "/" + settings.get("INPUT"));
    command = settings.get("COMMAND");
  }

  /** Takes the command of an IR case of the corpus, and its smallest known input as bitcode. */
  public void useSmallCase(String name) throws IOException, InterruptedException {
    useCase(name);
    input = directory.resolve("input.bc");
    String assembler = "llvm-as-" + settingsOf(name).get("LLVM");
    String floor = Command.quote(corpus(name + "/floor.ll").toString());
    assertThat(shell(assembler + " " + floor + " -o input.bc")).isEmpty();
  }

  private static Map<String, String> settingsOf(String name) throws IOException {
    Map<String, String> settings = new HashMap<>();
    for (String line : Files.readAllLines(corpus(name + "/case.env"))) {
      String[] parts = line.split("=", 2);
      settings.put(parts[0], parts[1].replaceAll("^'|'$", ""));
    }
    return settings;
  }

  public void useInput(String name, String text) throws IOException {
    input = Files.writeString(directory.resolve(name), text);
  }

  public Path script(String name, String body) throws IOException {
    Path script = directory.resolve(name);
    Files.createDirectories(script.getParent());
    Child.writeProgram(script, ("#!/bin/sh\n" + body + "\n").getBytes(UTF_8));
    return script;
  }

  /** Runs a shell command in the directory, and gives what it prints. */
  public String shell(String line) throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder("sh", "-c", line)
            .directory(directory.toFile())
            .redirectErrorStream(true)
            .start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    process.waitFor();
    return output;
  }

  public Request request() {
    FailureSpec spec =
        new FailureSpec(
            parse(command),
            Optional.ofNullable(regex).map(Regex::new),
            loose,
            parse(passesOn),
            test,
            timeout,
            memory,
            llvmBin,
            verify);
    return new Request(
        input.toString(), null, spec, new SearchSettings(jobs, maxTime, keepCommand, explain));
  }

  /** Reduces in a new directory, and writes no bundle. */
  public Outcome reduce() throws IOException, InterruptedException {
    return reduceIn("out" + ++runs);
  }

  public Outcome reduceIn(String name) throws IOException, InterruptedException {
    try (InputExtractor extractor =
        InputExtractor.of(host().pooled(jobs), kinds, input.toString())) {
      Chain chain =
          Chain.start(
              Reproducer.of(extractor, extractor.inputs().get(0), request().spec()),
              request().settings(),
              kinds,
              handovers,
              listener);
      try (OutputDirectory opened =
          OutputDirectory.chosen(chain, directory, Path.of(name), listener)) {
        return chain.run(opened, new TimeLimit(request()));
      }
    }
  }

  public StepResult result() throws IOException, InterruptedException {
    return reduce().steps().get(0);
  }

  /** Goes all the way, to a bundle that is named after the input. */
  public Bundle bundle() throws IOException, InterruptedException {
    return new Workflow(host().pooled(jobs), kinds, handovers)
        .reduce(request(), new Destination(null, null), listener);
  }

  /** A bundle that is confirmed, and in which {@code check} finds each failure again. */
  public Bundle checkedBundle() throws IOException, InterruptedException {
    Bundle bundle = bundle();
    assertThat(bundle.report().confirmed()).isTrue();
    assertThat(check(bundle.directory().toString()))
        .hasSize(bundle.report().results().size() + 1)
        .containsOnly(BundleCheck.Status.SAME);
    return bundle;
  }

  public CheckResult check() throws InterruptedException {
    return new Workflow(host(), kinds, handovers).check(request());
  }

  public List<BundleCheck.Status> check(String bundle) throws IOException, InterruptedException {
    return new BundleCheck(host(), kinds, Path.of(bundle), FailureSpec.NONE)
        .findings().stream().map(BundleCheck.Finding::status).toList();
  }

  public void assertUserError(UserError.Reason reason, String... words) {
    assertThatThrownBy(this::reduce)
        .hasMessageContainingAll(words)
        .isInstanceOfSatisfying(
            UserError.class, error -> assertThat(error.reason()).isEqualTo(reason));
  }

  private static @Nullable Command parse(@Nullable String line) {
    return line == null ? null : Command.parse(line);
  }
}
