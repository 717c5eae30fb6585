package reduce.opencl.edit;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;

/**
 * Applies rewrites to a source, and repairs what they break.
 *
 * <p>This class is not public API.
 */
public final class Editor {
  private Editor() {}

  /** The rewritten source; empty if it has a flaw that the original did not. */
  public static Optional<Source> apply(Source source, List<Rewrite> rewrites) {
    Rewrite.Repair repair =
        rewrites.stream().map(Rewrite::repair).min(Comparator.naturalOrder()).orElseThrow();
    Source edited =
        Splicer.apply(source, rewrites.stream().flatMap(p -> p.splices().stream()).toList());
    return switch (repair) {
      case FORMAT -> Optional.of(edited.formatted());
      case NONE -> Optional.of(edited);
      case CHECK ->
          Optional.of(edited)
              .filter(candidate -> unknownIn(candidate) <= unknownIn(source))
              .filter(candidate -> source.flaws().containsAll(candidate.flaws()));
      case MEND, SWEEP_DATA, SWEEP ->
          Optional.of(repaired(source, edited, repair))
              .filter(candidate -> source.flaws().containsAll(candidate.flaws()));
    };
  }

  private static int unknownIn(Source source) {
    return source.nodes(NodeKind.UNKNOWN).mapToInt(Node::length).sum();
  }

  private static Source repaired(Source before, Source edited, Rewrite.Repair repair) {
    Source repaired = UndeclaredVariables.adopt(before, edited);
    if (repair != Rewrite.Repair.MEND) {
      repaired = DeadDeclarationSweep.of(before, repaired, repair == Rewrite.Repair.SWEEP_DATA);
    }
    return UninitialisedReads.zero(before, repaired);
  }
}
