package reduce.llvm.draft;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import reduce.llvm.ir.Block;
import reduce.llvm.ir.BlockAddress;
import reduce.llvm.ir.Constants;
import reduce.llvm.ir.Entity;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Local;
import reduce.llvm.ir.Operation;
import reduce.llvm.ir.Phi;
import reduce.llvm.ir.Term;
import reduce.llvm.ir.Word;
import reduce.llvm.model.IrModule;

/** Takes out the blocks that are to go or that nothing reaches, and makes phis match the edges. */
final class ControlFlowRepair {
  private ControlFlowRepair() {}

  static void run(Draft draft) {
    for (Function function : draft.touched(Function.class)) {
      if (function.isDefined()) {
        BodyChanges changes = draft.body(function.name());
        Function bypassed = BlockBypass.run(function, changes.bypassedBlocks);
        Function pruned = BlockBypass.run(bypassed, newlyDead(bypassed, draft.original()));
        draft.put(BlockMerger.run(withMatchingPhis(pruned), changes.mergedBlocks));
      }
    }
    for (Entity taker : draft.referrers(Set.of(BlockAddress.MARK))) {
      draft.put(
          taker.rewrite(
              t -> t instanceof BlockAddress a && isLost(a, draft) ? new Word("null") : t));
    }
  }

  /** Blocks that were dead in the input stay, since they can be what a tool trips over. */
  private static Set<Local> newlyDead(Function function, IrModule original) {
    Set<Local> dead = deadBlocks(function);
    if (!dead.isEmpty()) {
      original.find(Function.class, function.name()).ifPresent(f -> dead.removeAll(deadBlocks(f)));
    }
    return dead;
  }

  static Set<Local> deadBlocks(Function function) {
    Set<Local> dead = new HashSet<>();
    for (Block block : function.blocks()) {
      if (!function.flow().isReachable(block.id())) {
        dead.add(block.id());
      }
    }
    return dead;
  }

  private static Function withMatchingPhis(Function function) {
    return function.mapBlocks(
        block -> {
          List<Local> edges = function.flow().predecessors(block.id());
          return block.map(
              instruction -> {
                if (!instruction.isPhi()) {
                  return instruction;
                }
                return edges.isEmpty()
                    ? null
                    : instruction.with(match(instruction.operation(), edges));
              });
        });
  }

  /** Gives a phi one entry for each edge, and keeps the order of those that stay. */
  private static Operation match(Operation phi, List<Local> edges) {
    Map<Local, Integer> unmatched = new LinkedHashMap<>();
    edges.forEach(source -> unmatched.merge(source, 1, Integer::sum));
    Map<Local, Term> values = new HashMap<>();
    List<Phi.Incoming> entries = new ArrayList<>();
    for (Phi.Incoming entry : Phi.entries(phi)) {
      if (unmatched.merge(entry.block(), -1, Integer::sum) >= 0) {
        entries.add(
            new Phi.Incoming(
                values.computeIfAbsent(entry.block(), b -> entry.value()), entry.block()));
      }
    }
    unmatched.forEach(
        (source, count) -> {
          Term value = values.getOrDefault(source, Constants.zero(Phi.type(phi)));
          entries.addAll(Collections.nCopies(Math.max(count, 0), new Phi.Incoming(value, source)));
        });
    return Phi.withEntries(phi, entries);
  }

  private static boolean isLost(BlockAddress address, Draft draft) {
    return draft.find(Function.class, address.function()).stream()
        .flatMap(function -> function.blocks().stream())
        .noneMatch(block -> block.id().equals(address.block()));
  }
}
