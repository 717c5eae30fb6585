package reduce.engine;

import java.util.function.Supplier;
import org.slf4j.LoggerFactory;

/** Lets a fault in a pass cost its edits and not the run. With assertions on, it is fatal. */
final class PassFaultBarrier {
  private PassFaultBarrier() {}

  static <T> T contain(String pass, Supplier<T> work, T otherwise) {
    return contain(pass, work, otherwise, PassFaultBarrier.class.desiredAssertionStatus());
  }

  static <T> T contain(String pass, Supplier<T> work, T otherwise, boolean isFatal) {
    try {
      return work.get();
    } catch (RuntimeException | StackOverflowError fault) {
      if (isFatal) {
        throw fault;
      }
      LoggerFactory.getLogger(PassFaultBarrier.class).debug("skipping an edit of {}", pass, fault);
      return otherwise;
    }
  }
}
