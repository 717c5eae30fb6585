package reduce.oracles.device;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import reduce.oracles.process.Child;
import reduce.oracles.process.Jvm;
import reduce.oracles.process.Limits;
import reduce.oracles.process.Scratch;

/** Our end of a process that runs {@link DeviceServer}. It does one job at a time. */
final class Worker {
  /** Drivers leak. */
  private static final int MOST_JOBS = 300;

  private static final Limits START = Limits.NONE.withTime(Duration.ofMinutes(2));
  private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(100);
  private static final int KEPT_OUTPUT = 256 * 1024;
  private static final String OUTPUT = "output";

  /** Moves our pipe to a descriptor that no driver prints to, and sends the rest to a file. */
  private static final String REDIRECT = "ulimit -c 0; exec \"$@\" 3>&2 >>" + OUTPUT + " 2>&1";

  private final Child child;
  private final Scratch scratch;
  private final Path directory;
  private final ExecutorService threads;
  private final Wire wire;
  private @Nullable List<Device> devices;
  private int jobs;
  private boolean isSound = true;

  private Worker(Child child, Scratch scratch, Path directory, ExecutorService threads) {
    this.child = child;
    this.scratch = scratch;
    this.directory = directory;
    this.threads = threads;
    this.wire = new Wire(child.errors(), child.input());
  }

  static Worker start(
      Device.Api api, Scratch scratch, Map<String, String> inherited, ExecutorService threads)
      throws IOException {
    Path directory = scratch.newDirectory();
    Map<String, String> environment = Jvm.environment(inherited);
    environment.putIfAbsent("RUSTICL_ENABLE", "llvmpipe");
    environment.put("XDG_CACHE_HOME", directory.toString());
    environment.put("POCL_CACHE_DIR", directory.resolve("pocl").toString());
    environment.put("POCL_KERNEL_CACHE", "0");
    environment.put("MESA_SHADER_CACHE_DISABLE", "true");
    environment.put("CUDA_CACHE_DISABLE", "1");
    // Compiled Java code raises SIGSEGV on purpose, and LLVM installs a handler for it. With
    // libjsig the JVM's handler stays first. Interpreted code needs none.
    Path jsig = Path.of(System.getProperty("java.home"), "lib", "libjsig.so");
    boolean chainsSignals = Files.exists(jsig) && !jsig.toString().matches(".*[ :].*");
    if (chainsSignals) {
      environment.merge("LD_PRELOAD", jsig.toString(), (theirs, ours) -> theirs + ":" + ours);
    }
    List<String> flags =
        List.of(
            chainsSignals ? "-XX:TieredStopAtLevel=1" : "-Xint",
            "-Xms16m",
            "-XX:ErrorFile=" + CrashReport.FILE,
            "-XX:-CreateCoredumpOnCrash",
            "-Djava.io.tmpdir=" + directory,
            "-Dorg.lwjgl.system.SharedLibraryExtractPath=" + directory,
            "-Dorg.lwjgl.util.NoHashChecks=true",
            // Only packages for developers have the name without a version.
            "-Dorg.lwjgl.opencl.libname=libOpenCL.so.1",
            // The default cannot hold the list of extensions that some drivers have.
            "-Dorg.lwjgl.system.stackSize=1024");
    List<String> words = new ArrayList<>(List.of("/bin/sh", "-c", REDIRECT, "reduce-device"));
    words.addAll(Jvm.command(flags, DeviceServer.class, api.name()));
    return new Worker(
        Child.start(words, environment, Map.of(), directory), scratch, directory, threads);
  }

  /** Waits for the process to start, and gives the devices that it has found. */
  List<Device> devices() throws IOException, InterruptedException {
    if (devices == null) {
      devices = prepare(wire::readDevices);
      LoggerFactory.getLogger(Worker.class).debug("a worker has found {}\n{}", devices, output());
    }
    return devices;
  }

  Outcome run(Job job, Limits limits) throws IOException, InterruptedException {
    devices();
    jobs++;
    prepare(
        () -> {
          Files.write(directory.resolve(OUTPUT), new byte[0]);
          wire.write(job);
          return wire.readStarted();
        });
    try {
      Outcome outcome = await(wire::readOutcome, limits);
      return outcome instanceof Outcome.Refused refused
          ? new Outcome.Refused(withoutScratch(refused.message()))
          : outcome;
    } catch (TimeoutException e) {
      return new Outcome.TimedOut();
    } catch (ExecutionException died) {
      return CrashReport.read(directory, child.status(), output());
    }
  }

  /** Does a step that comes before a job's time starts, and whose failure is not the job's. */
  private <T> T prepare(Callable<T> step) throws IOException, InterruptedException {
    try {
      return await(step, START);
    } catch (TimeoutException | ExecutionException e) {
      throw new IOException("the driver did not start\n" + output(), e);
    }
  }

  private <T> T await(Callable<T> step, Limits limits)
      throws ExecutionException, InterruptedException, TimeoutException {
    isSound = false;
    long deadline = System.nanoTime() + limits.time().toNanos();
    Future<T> reply = threads.submit(step);
    while (true) {
      try {
        T result =
            reply.get(Math.min(POLL_NANOS, deadline - System.nanoTime()), TimeUnit.NANOSECONDS);
        isSound = true;
        return result;
      } catch (TimeoutException e) {
        // A kernel that prints for ever must not fill the disk.
        long bytes = child.residentBytes() + directory.resolve(OUTPUT).toFile().length();
        if (deadline - System.nanoTime() <= 0 || bytes > limits.memoryBytes()) {
          throw e;
        }
      }
    }
  }

  private String output() throws IOException {
    try (InputStream output = Files.newInputStream(directory.resolve(OUTPUT))) {
      output.skipNBytes(Math.max(0, Files.size(directory.resolve(OUTPUT)) - KEPT_OUTPUT));
      return withoutScratch(new String(output.readNBytes(KEPT_OUTPUT), UTF_8));
    }
  }

  private String withoutScratch(String text) {
    // PoCL gives the source a random name, and equal failures should read the same.
    return text.replace(directory + "/", "").replaceAll("pocl/tempfile_\\w+", "input");
  }

  boolean isReusable() {
    return isSound && jobs < MOST_JOBS;
  }

  void close() {
    child.close();
    scratch.release(directory);
  }
}
