package reduce.engine;

import java.util.List;
import java.util.Optional;

/**
 * A kind of document, and the ways to make one simpler.
 *
 * @param <D> the document, which must be immutable
 * @param <C> what an edit does to a document
 */
public interface Language<D, C> {
  /** Reads a document. */
  D parse(String text) throws SyntaxException;

  /** The text that the oracle judges and the user gets. */
  String print(D document);

  /** The key that every shrinking step must lower. */
  Size size(D document);

  /** The phases of a search, in order. */
  List<Phase<D, C>> plan();

  /**
   * Makes the changes together, and repairs what they break. All of them were listed for this very
   * document, each for a different node.
   *
   * @return empty if the changes conflict or the result would be nonsense
   */
  Optional<D> apply(D document, List<C> changes);
}
