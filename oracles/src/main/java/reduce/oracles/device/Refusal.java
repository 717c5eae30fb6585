package reduce.oracles.device;

/** Ends a job in a worker, with the message for {@link Outcome.Refused}. */
final class Refusal extends RuntimeException {
  Refusal(String message) {
    super(message);
  }

  static void unless(boolean condition, String message) {
    if (!condition) {
      throw new Refusal(message);
    }
  }
}
