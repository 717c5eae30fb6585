package reduce.oracles.device;

import java.io.EOFException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.List;

/** The main class of a {@link Worker}. It does the jobs on standard input until that ends. */
final class DeviceServer {
  /** The drivers have standard output and standard error. */
  private static final String REPLIES = "/proc/self/fd/3";

  private DeviceServer() {}

  /** Serves the API that the argument names. */
  public static void main(String[] arguments) throws IOException {
    Wire wire = new Wire(System.in, new FileOutputStream(REPLIES));
    List<Driver> drivers = drivers(Device.Api.valueOf(arguments[0]));
    wire.writeDevices(drivers.stream().map(Driver::device).toList());
    try {
      while (true) {
        serve(wire.readJob(), drivers, wire);
      }
    } catch (EOFException parentIsGone) {
      Runtime.getRuntime().halt(0);
    }
  }

  private static List<Driver> drivers(Device.Api api) {
    try (Resources resources = new Resources()) {
      return api == Device.Api.OPENCL
          ? OpenClDriver.all(resources)
          : VulkanDriver.all(resources.stack);
    } catch (LinkageError | Refusal noLoader) {
      System.err.println(noLoader);
      return List.of();
    }
  }

  private static void serve(Job job, List<Driver> drivers, Wire wire) throws IOException {
    boolean isStarted = false;
    try {
      Driver driver =
          drivers.stream()
              .filter(each -> each.device().equals(job.device()))
              .findFirst()
              .orElseThrow(() -> new Refusal("there is no device " + job.device().describe()));
      driver.open();
      wire.writeStarted();
      isStarted = true;
      List<byte[]> arguments;
      // The reply waits for the release, so that a crash in it is not blamed on the next job.
      try (Resources resources = new Resources()) {
        arguments = driver.run(job, resources);
      }
      wire.writeDone(arguments);
    } catch (RuntimeException | OutOfMemoryError e) {
      // An error of ours must not end the process, or it would look like a driver's crash.
      if (!isStarted) {
        wire.writeStarted();
      }
      wire.writeRefused(e instanceof Refusal ? String.valueOf(e.getMessage()) : e.toString());
    }
  }
}
