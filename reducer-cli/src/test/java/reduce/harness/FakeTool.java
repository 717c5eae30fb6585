package reduce.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import reduce.oracles.process.Call;
import reduce.oracles.process.Run;
import reduce.oracles.process.Runner;

/** A tool that is a function of its flags and its input, and answers at once. */
public final class FakeTool implements Runner {
  public static final String PASSES = "";
  public static final String HANGS = "hangs";

  /** Gives what the tool prints as it fails, or one of the constants. */
  @FunctionalInterface
  public interface Behaviour {
    String on(String flags, String input, Duration limit);
  }

  public final AtomicInteger calls = new AtomicInteger();
  private final Behaviour behaviour;

  public FakeTool(Behaviour behaviour) {
    this.behaviour = behaviour;
  }

  @Override
  public Run run(Call call) {
    String flags = call.testCase().command().toString();
    boolean asksVersion = flags.endsWith("--version");
    calls.addAndGet(asksVersion ? 0 : 1);
    String output =
        asksVersion
            ? PASSES
            : behaviour.on(
                flags, new String(call.testCase().input().bytes(), UTF_8), call.limits().time());
    Run.Termination end =
        output.equals(HANGS) ? Run.Termination.OUT_OF_TIME : Run.Termination.EXITED;
    return new Run(
        0, end, output.equals(PASSES) ? 0 : 1, output + "\n", "", Duration.ZERO, Optional.empty());
  }
}
