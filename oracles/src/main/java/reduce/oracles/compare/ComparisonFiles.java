package reduce.oracles.compare;

import java.io.IOException;
import java.util.List;
import reduce.opencl.launch.Launch;
import reduce.oracles.device.Dispatch;
import reduce.oracles.reference.Kernel;
import reduce.oracles.reference.NoComparison;

/** Writes what a bundle takes from a comparison that has found a wrong result. */
record ComparisonFiles(
    StageFiles files, Kernel kernel, Launch launch, Expectation expected, List<byte[]> actual) {
  void write(Suspect suspect, Dispatch dispatch) throws IOException, NoComparison {}
}
