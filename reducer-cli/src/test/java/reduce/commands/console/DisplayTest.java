package reduce.commands.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import reduce.harness.FakeTool;
import reduce.harness.Hosts;
import reduce.oracles.host.Host;
import reduce.oracles.process.Call;
import reduce.oracles.process.Limits;
import reduce.oracles.process.Runner;
import reduce.oracles.process.TestCase;

class DisplayTest {
  private static final Duration PERIOD = Duration.ofMillis(1);

  private final BlockingQueue<String> shown = new LinkedBlockingQueue<>();
  private final Screen screen =
      new Screen() {
        @Override
        public void say(String label, String text) {}

        @Override
        public void show(Status status, String elapsed, String waiting) {
          shown.add(status.activity() + ": " + waiting);
        }

        @Override
        public void close() {}
      };

  @Test
  void aPhaseThatReportsNothingIsShownAgainAndAgain() throws InterruptedException {
    try (Display display = Display.on(screen, PERIOD)) {
      display.phase("unpacking");
      next("unpacking");

      assertThat(List.of(shown.take(), shown.take())).containsOnly("unpacking: ");
    }
  }

  @Test
  void aSlowCallIsNamedWhileItLasts(@TempDir Path directory) throws Exception {
    StringBuilder seen = new StringBuilder();
    Runner slow =
        call -> {
          seen.append(next("waiting"));
          return new FakeTool((flags, text, limit) -> FakeTool.PASSES).run(call);
        };
    try (Display display = Display.on(screen, PERIOD);
        Host host = display.watch(Hosts.fake(directory, slow))) {
      host.runner().run(Call.of(TestCase.of(List.of("/opt/bin/clspv")), Limits.NONE));
    }

    assertThat(seen).matches("starting: waiting .* for clspv");
  }

  private String next(String word) throws InterruptedException {
    String line = shown.take();
    while (!line.contains(word)) {
      line = shown.take();
    }
    return line;
  }
}
