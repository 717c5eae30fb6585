package reduce.workflow.run;

import java.util.List;
import java.util.Optional;
import reduce.oracles.judge.Trial;

/** An input of one kind, and the forms in which it can shrink. */
interface Material extends AutoCloseable {
  /** Makes a form, if it can be had. */
  @FunctionalInterface
  interface Attempt {
    Optional<Form> make() throws InterruptedException;
  }

  /** The forms from the best down. The first in which the input still fails is used. */
  List<Attempt> forms(Trial original) throws InterruptedException;

  /** Refuses an original that is not well formed, since no candidate would be any better. */
  default void checkOriginal() throws InterruptedException {}

  /** A result as bitcode, if it is IR and can be assembled. */
  default Optional<byte[]> bitcode(String text) throws InterruptedException {
    return Optional.empty();
  }

  @Override
  default void close() {}
}
