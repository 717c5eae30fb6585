package reduce.opencl.source;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Makes patches to a source, and repairs what they break. */
public final class Editor {
  private Editor() {}

  /** The patched source; empty if it has a flaw that the original did not. */
  public static Optional<SourceFile> apply(SourceFile source, List<Patch> patches) {
    Patch.Repair repair =
        patches.stream().map(Patch::repair).min(Comparator.naturalOrder()).orElseThrow();
    SourceFile edited =
        Splicer.apply(source, patches.stream().flatMap(p -> p.splices().stream()).toList());
    return switch (repair) {
      case FORMAT -> Optional.of(edited.formatted());
      case NONE -> Optional.of(edited);
      case MEND, SWEEP_DATA, SWEEP ->
          Optional.of(repaired(source, edited, repair))
              .filter(candidate -> source.flaws().containsAll(candidate.flaws()));
    };
  }

  private static SourceFile repaired(SourceFile before, SourceFile edited, Patch.Repair repair) {
    SourceFile repaired = Orphans.adopt(before, edited);
    if (repair != Patch.Repair.MEND) {
      repaired = Sweep.of(before, repaired, repair == Patch.Repair.SWEEP_DATA);
    }
    return Uninitialised.zero(before, repaired);
  }
}
