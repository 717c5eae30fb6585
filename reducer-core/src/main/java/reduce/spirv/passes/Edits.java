package reduce.spirv.passes;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.support.Deletions;
import reduce.spirv.edit.Change;
import reduce.spirv.model.Instruction;

/** Collects a pass's edits, names their nodes, and shares out their risks. */
final class Edits {
  private final List<Edit<Change>> edits = new ArrayList<>();
  private final Deletions<Change> cuts = new Deletions<>();

  /** Adds an edit about an instruction, with the risk that it has as one of a few. */
  void add(Instruction node, String variant, double risk, Change change) {
    add(name(node), variant, risk, change);
  }

  /** Adds an edit about anything else. */
  void add(String node, String variant, double risk, Change change) {
    edits.add(new Edit<>(node, variant, risk, change));
  }

  /** Adds an edit that cuts one of many parts, of which about one is needed. */
  void cut(Instruction node, Suspicion suspicion, Change change) {
    cuts.add(name(node), suspicion.weight(), change);
  }

  static String name(Instruction node) {
    return "#" + node.key();
  }

  /** The cuts, last first so that users go before what they use, and then the other edits. */
  Stream<Edit<Change>> stream() {
    double crowding = Deletions.crowding(edits.size());
    return Stream.concat(
        cuts.lastFirst(),
        edits.stream()
            .map(e -> new Edit<>(e.node(), e.variant(), e.risk() * crowding, e.change())));
  }
}
