package reduce.engine;

import java.util.Locale;
import java.util.stream.Stream;

/**
 * Lists ways to make a document simpler.
 *
 * <p>A pass holds no state, runs no tool and knows nothing of the search. It lists the same edits
 * for the same document, and each edit alone should give a valid one. It need not reach a fixed
 * point: the search asks again after every accepted step.
 */
public interface Pass<D, C> {
  /** The edits of a document. Of two edits of one node, the earlier is tried first. */
  Stream<Edit<C>> edits(D document);

  /** The name in logs and reports: {@code drop-functions} for a class {@code DropFunctions}. */
  default String name() {
    String hyphenated = getClass().getSimpleName().replaceAll("(?<=[a-z])(?=[A-Z])", "-");
    return hyphenated.toLowerCase(Locale.ROOT);
  }
}
