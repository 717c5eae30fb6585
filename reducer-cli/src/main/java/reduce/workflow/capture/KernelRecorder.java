package reduce.workflow.capture;

import static java.util.stream.Collectors.toCollection;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import reduce.oracles.kernel.RecordedLaunch;
import reduce.oracles.process.OpenClLayer;
import reduce.oracles.process.OpenClLayer.Answer;
import reduce.oracles.process.OpenClLayer.CallId;
import reduce.oracles.process.OpenClLayer.Enqueued;
import reduce.workflow.prose.Words;

/** Picks the builds and launches of an OpenCL program that are worth a closer look. */
final class KernelRecorder implements OpenClLayer.Events {
  /**
   * Of each kernel, so many launches are looked at, and so many distinct ones of those are kept.
   */
  private static final int MOST_SEEN = 8;

  private static final int MOST_KEPT = 3;
  private static final long MOST_BYTES = 64 << 20;
  private static final String NO_SOURCE =
      "its program was made from a binary or IL, or linked from several";

  /** A program's handle means something only in its process, and only until its next build. */
  private record Program(long process, long handle) {}

  /** It has no build if the source is not known. */
  private record Kernel(String name, Optional<DriverBuild> build) {}

  private record Building(Map<Long, Optional<DriverBuild>> byDevice, Future<?> alarm) {}

  private record Launching(Kernel kernel, Enqueued launch) {}

  private record Kept(Kernel kernel, RecordedLaunch launch) {}

  private final FileCopies copies;
  private final Duration timeout;
  private final boolean compares;
  private final Map<Program, Map<Long, Optional<DriverBuild>>> programs = new HashMap<>();
  private final Map<Kernel, Integer> seen = new HashMap<>();
  private final Map<CallId, Kept> kept = new LinkedHashMap<>();
  private final Map<CallId, Building> building = new LinkedHashMap<>();
  private final Map<CallId, Kernel> firstRunning = new LinkedHashMap<>();
  private final Map<CallId, Launching> unread = new LinkedHashMap<>();
  private final Set<String> leftOut = new LinkedHashSet<>();
  private int builds;

  /** A process whose build outlasts the timeout is killed. */
  KernelRecorder(FileCopies copies, Duration timeout, boolean compares) {
    this.copies = copies;
    this.timeout = timeout;
    this.compares = compares;
  }

  @Override
  public void builds(CallId id, OpenClLayer.Build build) throws IOException {
    builds++;
    Map<Long, DriverBuild> ofSource =
        build.source().isEmpty() ? Map.of() : DriverBuild.of(build, copies);
    Map<Long, Optional<DriverBuild>> byDevice = new LinkedHashMap<>();
    for (OpenClLayer.Target device : build.devices()) {
      // To compile one source and link it alone is to build it.
      byDevice.put(
          device.handle(),
          ofSource.isEmpty() && build.parts().size() == 1
              ? buildOf(id, build.parts().get(0).program(), device.handle())
              : Optional.ofNullable(ofSource.get(device.handle())));
    }
    // In a container, the number may be that of a stranger's process here.
    Optional<ProcessHandle> process = ProcessHandle.of(id.process()).filter(KernelRecorder::isOurs);
    building.put(id, new Building(byDevice, CallRecorder.killLater(process, timeout)));
  }

  private static boolean isOurs(ProcessHandle process) {
    return process
        .parent()
        .filter(parent -> parent.equals(ProcessHandle.current()) || isOurs(parent))
        .isPresent();
  }

  /** A program that is built for a device runs on its sub-devices too. */
  private Optional<DriverBuild> buildOf(CallId id, long program, long device) {
    Map<Long, Optional<DriverBuild>> byDevice =
        programs.getOrDefault(new Program(id.process(), program), Map.of());
    return byDevice.getOrDefault(
        device, byDevice.values().stream().flatMap(Optional::stream).findFirst());
  }

  @Override
  public Answer launches(CallId id, Enqueued launch) {
    Kernel kernel = new Kernel(launch.kernel(), buildOf(id, launch.program(), launch.device()));
    int earlier = seen.getOrDefault(kernel, 0);
    if (earlier >= (compares ? MOST_SEEN : 1) || keptOf(kernel).size() >= MOST_KEPT) {
      return Answer.IGNORE_KERNEL;
    }
    seen.put(kernel, earlier + 1);
    if (earlier == 0) {
      firstRunning.put(id, kernel);
    }
    Optional<String> obstacle =
        kernel.build().isEmpty() ? Optional.of(NO_SOURCE) : RecordedLaunch.obstacleTo(launch);
    if (compares && obstacle.isEmpty()) {
      unread.put(id, new Launching(kernel, launch));
      return Answer.READ;
    }
    obstacle.filter(any -> compares).ifPresent(cause -> leftOut.add(leftOut(kernel, cause)));
    return earlier == 0 ? Answer.WATCH : Answer.SKIP;
  }

  private List<RecordedLaunch> keptOf(Kernel kernel) {
    return kept.values().stream()
        .filter(each -> each.kernel().equals(kernel))
        .map(Kept::launch)
        .toList();
  }

  private static String leftOut(Kernel kernel, String cause) {
    return "a launch of " + kernel.name() + " is left out, since " + cause;
  }

  @Override
  public void contents(CallId id, byte[] contents) {
    Launching read = unread.remove(id);
    if (read == null) {
      return;
    }
    RecordedLaunch launch = RecordedLaunch.of(read.launch(), contents);
    long bytes = kept.values().stream().mapToLong(each -> each.launch().contents().length()).sum();
    if (keptOf(read.kernel()).size() >= MOST_KEPT || keptOf(read.kernel()).contains(launch)) {
      return;
    } else if (bytes + contents.length > MOST_BYTES) {
      leftOut.add(
          leftOut(
              read.kernel(),
              "all the launches together may have only " + (MOST_BYTES >> 20) + " MiB"));
      return;
    }
    kept.put(id, new Kept(read.kernel(), launch));
  }

  @Override
  public void ends(CallId id, long program) {
    firstRunning.remove(id);
    Building ended = building.remove(id);
    if (ended != null) {
      ended.alarm().cancel(false);
      programs.put(new Program(id.process(), program), ended.byDevice());
    }
  }

  @Override
  public void refused(CallId id) {
    Optional.ofNullable(building.remove(id)).ifPresent(ended -> ended.alarm().cancel(false));
    Optional.ofNullable(firstRunning.remove(id)).ifPresent(seen::remove);
    unread.remove(id);
    kept.remove(id);
  }

  /** A program need not wait for its kernels. */
  @Override
  public void quits(long process) {
    firstRunning.keySet().removeIf(id -> id.process() == process);
  }

  /** The builds that never ended. A driver may compile a kernel only at its first launch. */
  private Set<Optional<DriverBuild>> unfinished() {
    return Stream.concat(
            building.values().stream().flatMap(build -> build.byDevice().values().stream()),
            firstRunning.values().stream()
                .filter(kernel -> keptOf(kernel).isEmpty())
                .map(Kernel::build))
        .collect(toCollection(LinkedHashSet::new));
  }

  /** The launches to compare, and the builds during which the program died or hung. */
  List<DriverCall> calls() throws IOException {
    List<DriverCall> calls = new ArrayList<>();
    for (DriverBuild build : unfinished().stream().flatMap(Optional::stream).toList()) {
      calls.add(build.asCall("program", Optional.empty(), copies));
    }
    for (Kept each : kept.values()) {
      DriverBuild build = each.kernel().build().orElseThrow();
      calls.add(build.asCall(each.kernel().name(), Optional.of(each.launch()), copies));
    }
    return calls;
  }

  Set<String> warnings() {
    Set<String> warnings = new LinkedHashSet<>(leftOut);
    for (Launching launch : unread.values()) {
      warnings.add(leftOut(launch.kernel(), "it never ran, or its buffers could not be read"));
    }
    if (unfinished().contains(Optional.empty())) {
      warnings.add("a build or a launch that never ended is left out, since " + NO_SOURCE);
    }
    return warnings;
  }

  boolean hasSeenBuilds() {
    return builds > 0;
  }

  /** Whether launches were wanted, and none was recorded. */
  boolean lacksLaunches() {
    return compares && kept.isEmpty();
  }

  /** The end of a sentence that says that the program launched none. */
  String whyNoLaunch() {
    if (!seen.isEmpty()) {
      return "kernel that could be recorded";
    }
    return hasSeenBuilds()
        ? "kernel after "
            + Words.count(builds, "OpenCL build")
            + ". It may have stopped early, as after a build that failed."
        : "OpenCL kernel that reduce could see. It may have found no device, cleared OPENCL_LAYERS, or linked to a driver directly; or its loader may have no layers, as ocl-icd before 2.3.0.";
  }

  String summary() {
    int launches = kept.size();
    return "%s; %d never ended%s"
        .formatted(
            Words.count(builds, "OpenCL build"),
            unfinished().size(),
            compares
                ? "; %d of its launches %s kept".formatted(launches, launches == 1 ? "is" : "are")
                : "");
  }
}
