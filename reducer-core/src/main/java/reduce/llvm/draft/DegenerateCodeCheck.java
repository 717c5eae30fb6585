package reduce.llvm.draft;

import static java.util.stream.Collectors.toSet;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import reduce.llvm.ir.Block;
import reduce.llvm.ir.Entity;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Local;
import reduce.llvm.ir.Scope;
import reduce.llvm.ir.Symbol;
import reduce.llvm.model.IrModule;

/**
 * Refuses candidates that no maintainer would take seriously. Such code often fails in the same
 * words as a real bug, so the oracle cannot be left to tell. Faults of the input may stay.
 */
final class DegenerateCodeCheck {
  /** The nth fault of a block or instruction, under the id that the input gave that. */
  private record Fault(Local origin, int nth) {}

  private DegenerateCodeCheck() {}

  static void refuse(Draft draft) {
    for (Function function : touchedAndTheirCallers(draft)) {
      Set<Fault> faults = faults(function, draft);
      if (!faults.isEmpty() && !inheritedFaults(function.name(), draft).containsAll(faults)) {
        throw new Conflict("undefined behaviour or dead code is new");
      }
    }
  }

  private static Collection<Function> touchedAndTheirCallers(Draft draft) {
    Map<Symbol, Function> functions = new HashMap<>();
    draft.touched(Function.class).forEach(function -> functions.put(function.name(), function));
    for (Entity referrer : draft.referrers(functions.keySet())) {
      if (referrer instanceof Function caller) {
        functions.put(caller.name(), caller);
      }
    }
    return functions.values();
  }

  /** The faults that a function had, with those of the callees that may have moved into it. */
  private static Set<Fault> inheritedFaults(Symbol function, Draft draft) {
    IrModule original = draft.original();
    return original.reachableFrom(Stream.of(function)).stream()
        .filter(name -> name.equals(function) || !draft.entries().containsKey(name))
        .flatMap(name -> original.find(Function.class, name).stream())
        .flatMap(old -> faults(old, original).stream())
        .collect(toSet());
  }

  private static Set<Fault> faults(Function function, Scope scope) {
    UndefinedBehaviour undefinedBehaviour = new UndefinedBehaviour(function, scope);
    Map<Local, Integer> counts = new HashMap<>(undefinedBehaviour.faults());
    Consumer<Local> count = place -> counts.merge(place, 1, Integer::sum);
    ControlFlowRepair.deadBlocks(function).forEach(count);
    UninitialisedPointers.in(function, undefinedBehaviour, scope).forEach(count);
    for (Block block : function.blocks()) {
      if (block.terminator().is("unreachable")) {
        count.accept(block.terminator().id());
      }
    }
    Set<Fault> faults = new HashSet<>();
    counts.forEach(
        (place, n) ->
            IntStream.range(0, n).forEach(nth -> faults.add(new Fault(place.origin(), nth))));
    return faults;
  }
}
