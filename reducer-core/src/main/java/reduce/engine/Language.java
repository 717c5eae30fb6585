package reduce.engine;

import java.util.List;
import java.util.Optional;
import java.util.Set;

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
   * Passes whose edits need not shrink a document, but may let others do so. Where the last phase
   * that minimises leaves a small document, the search makes these edits, first those of a pass
   * together and then one at a time, and goes on from each for a few calls. It turns back unless
   * that leads to a smaller document.
   */
  default List<Pass<D, C>> detours() {
    return List.of();
  }

  /**
   * Passes that list small changes to a result, which need not shrink it. A few are run, one at a
   * time, to show what its failure depends on.
   *
   * <p>A report quotes these edits as code: the node is what the document has, and the variant is
   * what takes its place, or empty. The higher an edit's risk, the more it is expected to tell.
   */
  default List<Pass<D, C>> variations() {
    return List.of();
  }

  /** The functions of a document that can be compiled without each other, in their order. */
  default List<EntryPoint> entryPoints(D document) {
    return List.of();
  }

  /** The document without its other {@link #entryPoints}, or the functions that only they use. */
  default Optional<D> keeping(D document, Set<String> entryPoints) {
    return Optional.empty();
  }

  /**
   * Passes that take a piece of code out, to show what lies behind its failure. Each is used only
   * if those before it cannot remove the failure.
   *
   * <p>The node of an edit is that piece of code. The nodes whose loss does the least harm to the
   * rest of the code come first, and so does each node's usual edit. Edits of one sort have the
   * same variant, and risks are ignored.
   */
  default List<Pass<D, C>> removals() {
    return List.of();
  }

  /** The text of a variation. It should differ from the original's text only by the change. */
  default String printVariation(D original, D varied) {
    return print(varied);
  }

  /**
   * Makes the changes together, and repairs what they break. All of them were listed for this very
   * document, each for a different node.
   *
   * @return empty if the changes conflict or the result would be nonsense
   */
  Optional<D> apply(D document, List<C> changes);

  /**
   * Whether a compiler that must accept a document must also accept a candidate that was made from
   * it. An unsupported input often fails in the same words as a real bug, so the oracle cannot
   * tell. Every candidate is held to this, so a result is no less supported than the original.
   */
  default boolean staysSupported(D document, D candidate) {
    return true;
  }
}
