package reduce.llvm.edit;

import static java.util.stream.Collectors.toSet;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import reduce.llvm.model.Block;
import reduce.llvm.model.Entity;
import reduce.llvm.model.Function;
import reduce.llvm.model.IrModule;
import reduce.llvm.model.Local;
import reduce.llvm.model.Scope;
import reduce.llvm.model.Symbol;

/**
 * Refuses candidates that no maintainer would take seriously. Nonsense often fails in the same
 * words as a real bug, so the oracle cannot be left to tell. Faults of the input may stay.
 */
final class Nonsense {
  private Nonsense() {}

  static void refuse(Draft draft) {
    for (Function function : touchedAndTheirCallers(draft)) {
      Optional<Function> before = draft.original().find(Function.class, function.name());
      if (before
          .filter(old -> old.isBuiltin() && !old.type().equals(function.type()))
          .isPresent()) {
        throw new Conflict("a builtin's signature changes");
      }
      Set<Local> faults = faults(function, draft);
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
  private static Set<Local> inheritedFaults(Symbol function, Draft draft) {
    IrModule original = draft.original();
    return original.reachableFrom(Stream.of(function)).stream()
        .filter(name -> name.equals(function) || !draft.entries().containsKey(name))
        .flatMap(name -> original.find(Function.class, name).stream())
        .flatMap(old -> faults(old, original).stream())
        .collect(toSet());
  }

  private static Set<Local> faults(Function function, Scope scope) {
    Set<Local> faults = ControlFlowRepair.deadBlocks(function);
    Hazards hazards = new Hazards(function, scope);
    faults.addAll(hazards.faults());
    faults.addAll(UnsetPointers.in(function, hazards, scope));
    for (Block block : function.blocks()) {
      if (block.terminator().is("unreachable")) {
        faults.add(block.terminator().id());
      }
    }
    return faults.stream().map(Local::origin).collect(toSet());
  }
}
