package reduce.workflow.kinds;

import java.util.List;
import java.util.Optional;
import reduce.oracles.judge.Condition;
import reduce.oracles.judge.Trial;
import reduce.origin.OriginTrace;
import reduce.workflow.request.Listener;

/** One input as its kind has read it: the forms in which it can shrink, and what keeps it sound. */
@FunctionalInterface
public interface LoadedInput {
  /** Makes a form, if it can be had. */
  @FunctionalInterface
  interface Attempt {
    Optional<Representation> make() throws InterruptedException;
  }

  /** The forms from the best down. The first in which the input still fails is used. */
  List<Attempt> representations(Trial original) throws InterruptedException;

  /** A form with just the code that the tool compiles, if the first forms may have other code. */
  default Optional<Representation> asToolSeesIt(Trial original) throws InterruptedException {
    return Optional.empty();
  }

  /** The text of an edited form, for a file in another directory than the input's. */
  default String standingAlone(Representation form, Document<?> edited) {
    return edited.text();
  }

  /** Refuses an original that is not well formed, since no candidate would be any better. */
  default void refuseIfMalformed() throws InterruptedException {}

  /** The conditions that keep a candidate as well formed as the original. */
  default List<Condition> soundness(Trial original, Listener listener) throws InterruptedException {
    return List.of();
  }

  /** A result in its kind's binary form, if that can be made. */
  default Optional<byte[]> binary(String text) throws InterruptedException {
    return Optional.empty();
  }

  /** The same, as the assembler that a maintainer has would make it. */
  default Optional<byte[]> assembledAsUsual(String text) throws InterruptedException {
    return binary(text);
  }

  /**
   * Where the likeliest triggers of a result were in the input. It runs nothing.
   *
   * @param original the document of one of the forms
   * @param result what a search has made of that
   * @param first the run on the input
   */
  default List<OriginTrace> trace(Document<?> original, Document<?> result, Trial first) {
    return List.of();
  }

  /** Words for a line that a trail has in a binary input. */
  default String placeInBinary(int line, String file) {
    return "line " + line + " of the text of " + file;
  }
}
