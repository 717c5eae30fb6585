package reduce.oracles.device;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import reduce.oracles.process.Limits;
import reduce.oracles.process.Scratch;

/**
 * Runs kernels on the installed OpenCL and Vulkan drivers. Drivers crash and hang, and are slow to
 * start, so they run in worker processes that are kept between calls.
 *
 * <p>Any number of threads may call at once. An interrupted call returns at once, and its worker
 * finishes the job in the background.
 */
public final class Devices implements AutoCloseable {
  private final Map<Device.Api, WorkerPool> pools = new EnumMap<>(Device.Api.class);

  /** Starts nothing. The environment is the one that the drivers get. */
  public Devices(Scratch scratch, Map<String, String> environment) {
    for (Device.Api api : Device.Api.values()) {
      pools.put(api, new WorkerPool(api, scratch, environment));
    }
  }

  /** The devices in the loader's order; empty if there is no loader. */
  public List<Device> list(Device.Api api) throws InterruptedException {
    return pool(api).devices();
  }

  /** Builds a program and runs one of its kernels. */
  public Outcome run(Device device, Program program, Dispatch dispatch, Limits limits)
      throws InterruptedException {
    return pool(device.api()).run(new Job(device, program, Optional.of(dispatch)), limits);
  }

  /** Takes every kernel of a program through an OpenCL driver's compiler, and runs none. */
  public Outcome build(Device device, Program program, Limits limits) throws InterruptedException {
    return pool(device.api()).run(new Job(device, program, Optional.empty()), limits);
  }

  private WorkerPool pool(Device.Api api) {
    return Objects.requireNonNull(pools.get(api));
  }

  /** Ends every worker. A call that is under way, or comes later, is refused. */
  @Override
  public void close() {
    pools.values().forEach(WorkerPool::close);
  }
}
