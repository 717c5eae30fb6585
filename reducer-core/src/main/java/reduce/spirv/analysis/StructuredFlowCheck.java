package reduce.spirv.analysis;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import reduce.spirv.grammar.Op;
import reduce.spirv.model.Block;
import reduce.spirv.model.Function;

/** Checks that a shader's selections and loops nest, and are left only in the allowed ways. */
final class StructuredFlowCheck {
  private enum Shape {
    FUNCTION,
    SELECTION,
    SWITCH,
    LOOP,
    CONTINUE
  }

  /** A construct, with the nearest loop and switch that a branch inside it may leave. */
  private static final class Scope {
    final Shape shape;
    final int header;
    final int merge;
    final int continueTarget;
    final int switchMerge;
    final Scope loop;

    Scope(Shape shape, int header, List<Integer> declared, @Nullable Scope outer) {
      this.shape = shape;
      this.header = header;
      this.merge = declared.get(0);
      this.continueTarget = declared.get(declared.size() - 1);
      boolean isNested = shape == Shape.SELECTION || shape == Shape.SWITCH;
      this.loop = isNested && outer != null ? outer.loop : this;
      this.switchMerge =
          shape == Shape.SWITCH ? merge : isNested && outer != null ? outer.switchMerge : 0;
    }
  }

  private final Map<Integer, Scope> scopes = new HashMap<>();
  private final Set<Integer> claimed = new HashSet<>();
  private final Set<Integer> visited = new HashSet<>();
  private final Set<Integer> loopsWithoutLatch = new HashSet<>();

  private StructuredFlowCheck() {}

  static boolean isSound(Function function) {
    StructuredFlowCheck structure = new StructuredFlowCheck();
    structure.scopes.put(
        function.blocks().get(0).id(), new Scope(Shape.FUNCTION, 0, List.of(0), null));
    return FlowGraph.structural(function).order().stream().allMatch(structure::visit)
        && structure.loopsWithoutLatch.isEmpty();
  }

  private boolean visit(Block block) {
    visited.add(block.id());
    Scope outer = scopes.get(block.id());
    Scope scope = outer == null ? null : enter(block, outer);
    if (scope == null || (block.targets().isEmpty() && scope.loop.shape == Shape.CONTINUE)) {
      return false;
    }
    int ways = 0;
    for (int target : block.targets()) {
      if (!isExit(block, scope, target)) {
        ways++;
        if (claimed.contains(target)
            || visited.contains(target)
            || !scopes.computeIfAbsent(target, first -> scope).equals(scope)) {
          return false;
        }
      }
    }
    boolean selects = block.merge().filter(merge -> merge.is(Op.SELECTION_MERGE)).isPresent();
    return selects || (ways <= 1 && !block.endsIn(Op.SWITCH));
  }

  /** The scope of the block's own branch; null if the blocks that it declares are taken. */
  private @Nullable Scope enter(Block block, Scope outer) {
    List<Integer> declared = block.declaredTargets();
    if (declared.isEmpty()) {
      return outer;
    }
    if (!claim(declared.get(0), outer)) {
      return null;
    }
    if (declared.size() == 1) {
      Shape shape = block.endsIn(Op.SWITCH) ? Shape.SWITCH : Shape.SELECTION;
      return new Scope(shape, block.id(), declared, outer);
    }
    loopsWithoutLatch.add(block.id());
    return declared.get(1) == block.id()
            || claim(declared.get(1), new Scope(Shape.CONTINUE, block.id(), declared, outer))
        ? new Scope(Shape.LOOP, block.id(), declared, outer)
        : null;
  }

  private boolean claim(int label, Scope scope) {
    return claimed.add(label) && scopes.putIfAbsent(label, scope) == null;
  }

  private boolean isExit(Block block, Scope scope, int target) {
    Scope loop = scope.loop;
    boolean isNested = !scope.equals(loop);
    if (isNested && (target == scope.merge || target == scope.switchMerge)) {
      return true;
    }
    if (target == loop.header) {
      return !isNested
          && (loop.shape == Shape.CONTINUE || loop.continueTarget == target)
          && loopsWithoutLatch.remove(target);
    }
    return loop.shape == Shape.CONTINUE
        ? target == loop.merge && block.targets().contains(loop.header)
        : target == loop.merge || target == loop.continueTarget;
  }
}
