package reduce.oracles.process;

/** Runs commands. Several threads use one runner at a time. */
@FunctionalInterface
public interface Runner {
  /** Runs a call's command on its input, up to the first stage that fails. */
  Run run(Call call) throws InterruptedException;
}
