package reduce.engine;

/** Judges candidates. Several workers call one oracle at the same time. */
@FunctionalInterface
public interface Oracle {
  /**
   * Judges the printed text of a candidate.
   *
   * @throws InterruptedException if the thread is interrupted because the answer is not needed
   */
  Verdict judge(String candidate) throws InterruptedException;
}
