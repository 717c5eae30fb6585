package reduce.workflow.capture;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.SortedSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import reduce.oracles.UserError;
import reduce.oracles.host.Host;
import reduce.oracles.host.Pool;
import reduce.oracles.process.Limits;
import reduce.oracles.process.OpenClLayer;
import reduce.oracles.process.Tracer;
import reduce.oracles.tools.OutputValidation;
import reduce.shell.Command;
import reduce.shell.Stage;
import reduce.workflow.Workflow;
import reduce.workflow.prose.Printable;
import reduce.workflow.prose.Words;
import reduce.workflow.request.Fingerprints;
import reduce.workflow.request.Listener;
import reduce.workflow.triage.TriageRequest;

/** One run of a build or a program, whose failing compiler calls become the inputs of a triage. */
public final class Capture {
  private static final int MOST_NAMED = 30;

  private final String program;
  private final CallRecorder recorder;
  private final KernelRecorder kernels;

  /** Empty if the run was interrupted. */
  private final OptionalInt status;

  private Capture(
      String program, CallRecorder recorder, KernelRecorder kernels, OptionalInt status) {
    this.program = program;
    this.recorder = recorder;
    this.kernels = kernels;
    this.status = status;
  }

  /**
   * Runs a program as it would run alone. Nothing is written but to the scratch directory.
   *
   * @param timeout a call of a tool that outlasts it is killed, as is a process whose build does
   * @param compares whether launches are recorded, to be compared with the reference
   */
  public static Capture of(Stage program, Host host, @Nullable Duration timeout, boolean compares)
      throws IOException {
    host.programOf(program);
    Map<String, String> environment = new HashMap<>(host.environment());
    program.environment().stream()
        .map(setting -> setting.split("=", 2))
        .forEach(setting -> environment.put(setting[0], setting[1]));
    Duration limit = requireNonNullElse(timeout, Limits.NONE.time());
    KernelRecorder kernels =
        new KernelRecorder(new FileCopies(host.scratch().newDirectory()), limit, compares);
    try (OpenClLayer layer =
        OpenClLayer.open(host.scratch().newDirectory(), environment, kernels)) {
      environment.putAll(layer.variables());
      CallRecorder recorder =
          new CallRecorder(
              host, new FileCopies(host.scratch().newDirectory()), limit, layer.variables());
      OptionalInt status;
      try {
        Path scratch = host.scratch().newDirectory();
        status =
            OptionalInt.of(
                Tracer.run(program.words(), host.directory(), environment, scratch, recorder));
      } catch (InterruptedException e) {
        status = OptionalInt.empty();
      }
      return new Capture(program.program(), recorder, kernels, status);
    }
  }

  /** Whether the program itself ended with an error. */
  public boolean hasFailed() {
    return status.orElse(1) != 0;
  }

  /**
   * Saves the calls that failed or wrote invalid SPIR-V in a triage's directory. After an interrupt
   * it saves all that may have, and leaves the rest to the triage that goes on.
   */
  public void saveIn(TriageRequest request, Workflow workflow, Listener listener)
      throws IOException, InterruptedException {
    CallStore store = new CallStore(workflow, request.directory(), request.spec());
    List<TracedCall> calls = recorder.calls();
    List<DriverCall> ofDrivers = kernels.calls();
    kernels.warnings().forEach(warning -> listener.warning(Printable.line(warning)));
    try {
      if (status.isEmpty()) {
        throw new InterruptedException();
      } else if (kernels.lacksLaunches() && ofDrivers.isEmpty()) {
        if (recorder.tools().isEmpty()) {
          throw UserError.badInput(noLaunch());
        }
        listener.warning(noLaunch());
      } else if (recorder.tools().isEmpty()
          && !kernels.hasSeenBuilds()
          && !store.hasCallWithItsOutput()) {
        throw noKnownTool(store, request);
      }
      calls = failing(calls, workflow, listener);
    } catch (InterruptedException e) {
      if (!calls.isEmpty() || !ofDrivers.isEmpty()) {
        save(replaysOf(calls, workflow), store);
        saveAll(ofDrivers, store);
        listener.warning("the calls so far are saved; to triage them: " + resuming(request));
      }
      throw e;
    }
    List<Replay> replays = replaysOf(calls, workflow);
    Map<Path, Command> saved = save(replays, store);
    store.keepOnly(
        Stream.concat(saved.keySet().stream(), saveAll(ofDrivers, store).stream()).toList());
    listener.note(summary(calls));
    int lost = calls.size() - replays.size();
    if (lost > 0) {
      listener.warning(
          "the index leaves out "
              + Words.count(lost, "failing call")
              + " that read no input, or one whose name is not UTF-8");
    }
    listener.phase("finding the variables that matter");
    workflow.host().pool().map(List.copyOf(saved.entrySet()), call -> addVariables(store, call));
  }

  private static Path addVariables(CallStore store, Map.Entry<Path, Command> call)
      throws InterruptedException {
    try {
      store.addVariables(call.getKey(), call.getValue());
      return call.getKey();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<Replay> replaysOf(List<TracedCall> calls, Workflow workflow) {
    return calls.stream()
        .flatMap(call -> Replay.of(call, workflow.host(), workflow.kinds()).stream())
        .toList();
  }

  private static Map<Path, Command> save(List<Replay> replays, CallStore store) throws IOException {
    store.create();
    Map<Path, Command> saved = new LinkedHashMap<>();
    for (Replay replay : replays) {
      Command command = replay.command();
      saved.put(store.save(replay, command), command);
    }
    return saved;
  }

  private static List<Path> saveAll(List<DriverCall> calls, CallStore store) throws IOException {
    List<Path> saved = new ArrayList<>();
    for (DriverCall call : calls) {
      saved.add(store.save(call));
    }
    return saved;
  }

  /** A tool that is given an invalid module is not at fault, so the call that wrote it stays. */
  private static List<TracedCall> failing(
      List<TracedCall> calls, Workflow workflow, Listener listener)
      throws IOException, InterruptedException {
    OutputValidation validation = new OutputValidation(workflow.host());
    List<TracedCall> writers = calls.stream().filter(call -> call.hasSucceeded).toList();
    if (!writers.isEmpty() && !validation.isPossible()) {
      listener.warning(
          "there is no spirv-val on PATH, so the SPIR-V that was written is not checked");
      writers = List.of();
    }
    listener.phase("validating " + Words.count(writers.size(), "module"));
    Pool.Work<TracedCall, Boolean> isInvalid =
        call -> validation.refuses(call.stage, bytesOf(call.spirv.orElseThrow().copy()));
    List<Boolean> verdicts = workflow.host().pool().map(writers, isInvalid);
    Set<String> invalid = new HashSet<>();
    List<TracedCall> failing =
        new ArrayList<>(calls.stream().filter(call -> !call.hasSucceeded).toList());
    for (int at = 0; at < writers.size(); at++) {
      if (verdicts.get(at)) {
        failing.add(writers.get(at));
        invalid.add(Fingerprints.sha256(writers.get(at).spirv.orElseThrow().copy()));
      }
    }
    List<TracedCall> atFault = new ArrayList<>();
    for (TracedCall call : failing) {
      if (invalid.isEmpty() || !hasReadAnyOf(invalid, call)) {
        atFault.add(call);
      }
    }
    return atFault;
  }

  private static boolean hasReadAnyOf(Set<String> digests, TracedCall call) throws IOException {
    for (Path copy : Stream.concat(call.read.values().stream(), call.piped.stream()).toList()) {
      if (digests.contains(Fingerprints.sha256(copy))) {
        return true;
      }
    }
    return false;
  }

  private static byte[] bytesOf(Path copy) {
    try {
      return Files.readAllBytes(copy);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private String summary(List<TracedCall> failing) {
    long invalid = failing.stream().filter(call -> call.hasSucceeded).count();
    String calls =
        recorder.tools().entrySet().stream()
            .map(tool -> Words.count(tool.getValue(), "call") + " of " + tool.getKey())
            .collect(joining(", "));
    List<String> parts = new ArrayList<>();
    if (!calls.isEmpty() || !kernels.hasSeenBuilds()) {
      parts.add(
          "%s; %d failed%s"
              .formatted(
                  calls.isEmpty() ? "no call of a known tool" : calls,
                  failing.size() - invalid,
                  invalid == 0 ? "" : " and " + invalid + " wrote invalid SPIR-V"));
    }
    if (kernels.hasSeenBuilds()) {
      parts.add(kernels.summary());
    }
    return "%s exited with status %d after %s"
        .formatted(program, status.getAsInt(), String.join(". It also made ", parts));
  }

  private String noLaunch() {
    return "%s exited with status %d, and launched no %s"
        .formatted(program, status.getAsInt(), kernels.whyNoLaunch());
  }

  private UserError noKnownTool(CallStore store, TriageRequest request) {
    SortedSet<String> others = recorder.otherPrograms();
    return UserError.badInput(
        "%s exited with status %d, and ran no tool that reduce knows. It ran: %s%s\n"
                .formatted(
                    program,
                    status.getAsInt(),
                    Printable.line(others.stream().limit(MOST_NAMED).collect(joining(", "))),
                    others.size() > MOST_NAMED ? " and more" : "")
            + "A build that is up to date runs no compiler, and one that is a library or a server is not seen, unless it is an OpenCL driver behind the loader."
            + (store.exists() ? "\nTo go on with the last capture: " + resuming(request) : ""));
  }

  private static String resuming(TriageRequest request) {
    return "reduce capture --out-dir " + Command.quote(request.directory().toString());
  }

  /** The triage of the calls that a directory holds. */
  public static TriageRequest triageOf(TriageRequest request, Workflow workflow)
      throws IOException {
    CallStore store = new CallStore(workflow, request.directory(), request.spec());
    if (!store.exists()) {
      throw UserError.badInput(
          request.directory()
              + " holds no capture; give the program after --, as in: reduce capture -- ninja");
    }
    return request.with(store.inputs());
  }
}
