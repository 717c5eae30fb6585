package reduce.spirv.passes;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.spirv.edit.Change;
import reduce.spirv.model.Instruction;

/** Collects a pass's edits, names their nodes, and shares out their risks. */
final class Edits {
  private static final double FEW_EDITS = 5;
  private static final double CEILING = 0.9;

  private record Cut(Instruction node, Suspicion suspicion, Change change) {}

  private final List<Edit<Change>> edits = new ArrayList<>();
  private final Deque<Cut> cuts = new ArrayDeque<>();
  private final Map<Suspicion, Integer> counts = new HashMap<>();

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
    cuts.push(new Cut(node, suspicion, change));
    counts.merge(suspicion, 1, Integer::sum);
  }

  static String name(Instruction node) {
    return "#" + node.key();
  }

  /** The cuts, last first so that users go before what they use, and then the other edits. */
  Stream<Edit<Change>> stream() {
    double total = counts.keySet().stream().mapToDouble(Suspicion::weight).sum();
    // A failure needs few parts however many there are.
    double crowding = Math.min(1, FEW_EDITS / edits.size());
    return Stream.concat(
        cuts.stream().map(cut -> new Edit<>(name(cut.node()), "", risk(cut, total), cut.change())),
        edits.stream()
            .map(e -> new Edit<>(e.node(), e.variant(), e.risk() * crowding, e.change())));
  }

  private double risk(Cut cut, double totalWeight) {
    Suspicion suspicion = cut.suspicion();
    return Math.min(suspicion.weight() / totalWeight / counts.getOrDefault(suspicion, 1), CEILING);
  }
}
