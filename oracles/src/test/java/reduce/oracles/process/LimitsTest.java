package reduce.oracles.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LimitsTest {
  @TempDir private Path root;

  @ParameterizedTest
  @CsvSource({
    "0::/, memory.max, max, 8192",
    "0::/, memory.max, 17179869184, 2048",
    "0::/, memory.max, 536870912, 256",
    "0::/job/step, job/memory.max, 4294967296, 1024",
    "4:memory:/docker/1f, memory/memory.limit_in_bytes, 1073741824, 512",
    "4:memory:/job, memory/job/memory.limit_in_bytes, 9223372036854771712, 8192"
  })
  void theMemoryCapFitsTheContainer(String group, String file, String limit, long mebibytes)
      throws IOException {
    write("proc/meminfo", "MemTotal:       67108864 kB");
    write("proc/self/cgroup", group);
    write("sys/fs/cgroup/" + file, limit);

    assertThat(Limits.memoryShare(root, 16)).isEqualTo(mebibytes << 20);
  }

  private void write(String file, String line) throws IOException {
    Files.createDirectories(root.resolve(file).getParent());
    Files.writeString(root.resolve(file), line + "\n");
  }
}
