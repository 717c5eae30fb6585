package reduce.llvm.draft;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import reduce.llvm.ir.Block;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Instruction;
import reduce.llvm.ir.Local;
import reduce.llvm.ir.Phi;

/**
 * Deletes blocks, and leads each edge into them on to a block that stays. Every new edge shortens a
 * path that was there, so a value still dominates its users.
 */
final class BlockBypass {
  /** A block that stays, and the deleted block from which a path entered it. */
  private record Exit(Local target, Local via) {}

  private final Function function;
  private final Set<Local> deleted;
  private final Map<Local, Integer> ranks = new HashMap<>();
  private final Set<Local> pads = new HashSet<>();
  private final Set<Local> reached = new HashSet<>();

  /** For each block, its new predecessors under the deleted blocks that they stand for. */
  private final Map<Local, Map<Local, List<Local>>> heirs = new HashMap<>();

  private BlockBypass(Function function, Set<Local> deleted) {
    this.function = function;
    this.deleted = deleted;
    function.flow().reversePostOrder().forEach(block -> ranks.put(block, ranks.size()));
    function.blocks().stream().filter(Block::isPad).forEach(block -> pads.add(block.id()));
  }

  static Function run(Function function, Set<Local> deleted) {
    return deleted.isEmpty() ? function : new BlockBypass(function, deleted).run();
  }

  private Function run() {
    List<Block> kept = function.blocks().stream().filter(b -> !deleted.contains(b.id())).toList();
    Map<Local, Instruction> terminators = new HashMap<>();
    kept.stream()
        .sorted(Comparator.comparingInt(block -> rank(block.id())))
        .forEach(block -> terminators.put(block.id(), retarget(block)));
    return function
        .withBlocks(kept)
        .mapBlocks(b -> inherit(b.withTerminator(requireNonNull(terminators.get(b.id())))));
  }

  private int rank(Local block) {
    return ranks.getOrDefault(block, Integer.MAX_VALUE);
  }

  private Instruction retarget(Block block) {
    List<Local> successors = block.successors();
    reached.add(block.id());
    reached.addAll(successors);
    if (successors.stream().noneMatch(deleted::contains)) {
      return block.terminator();
    }
    Map<Local, Local> targets = new LinkedHashMap<>();
    for (Local successor : new LinkedHashSet<>(successors)) {
      if (!deleted.contains(successor)) {
        targets.put(successor, successor);
      } else if (!pads.contains(successor)) {
        exitFrom(successor).ifPresent(exit -> targets.put(successor, take(block.id(), exit)));
      }
    }
    return Terminators.retarget(block.terminator(), targets, pads, function.result());
  }

  private Local take(Local source, Exit exit) {
    reached.add(exit.target());
    heirs
        .computeIfAbsent(exit.target(), unused -> new HashMap<>())
        .computeIfAbsent(exit.via(), unused -> new ArrayList<>())
        .add(source);
    return exit.target();
  }

  /** Prefers a block that nothing reaches yet, and the earliest, so that few blocks are lost. */
  private Optional<Exit> exitFrom(Local start) {
    List<Exit> exits = new ArrayList<>();
    Set<Local> seen = new HashSet<>(Set.of(start));
    Deque<Local> pending = new ArrayDeque<>(seen);
    while (!pending.isEmpty()) {
      Local via = pending.remove();
      for (Local next : function.flow().successors(via)) {
        if (deleted.contains(next) && seen.add(next)) {
          pending.add(next);
        } else if (!deleted.contains(next) && !pads.contains(next)) {
          exits.add(new Exit(next, via));
        }
      }
    }
    return exits.stream()
        .min(
            Comparator.comparing((Exit exit) -> reached.contains(exit.target()))
                .thenComparingInt(exit -> rank(exit.target())));
  }

  /** Gives each new edge the phi values of the edge that it stands for. */
  private Block inherit(Block block) {
    Map<Local, List<Local>> sources = heirs.getOrDefault(block.id(), Map.of());
    return block.map(
        instruction -> {
          if (!instruction.isPhi()) {
            return instruction;
          }
          List<Phi.Incoming> entries = Phi.entries(instruction.operation());
          for (Phi.Incoming entry : List.copyOf(entries)) {
            for (Local source : sources.getOrDefault(entry.block(), List.of())) {
              entries.add(new Phi.Incoming(entry.value(), source));
            }
          }
          return instruction.with(Phi.withEntries(instruction.operation(), entries));
        });
  }
}
