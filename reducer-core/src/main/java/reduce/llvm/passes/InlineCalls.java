package reduce.llvm.passes;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.llvm.draft.Draft;
import reduce.llvm.edit.Change;
import reduce.llvm.ir.Block;
import reduce.llvm.ir.Entity;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Instruction;
import reduce.llvm.ir.Symbol;
import reduce.llvm.model.IrModule;

/** Moves a function that has one use, a call, into its caller. Chains of calls collapse so. */
final class InlineCalls implements IrPass {
  @Override
  public Stream<Edit<Change>> edits(IrModule module) {
    Map<Symbol, Integer> uses = new HashMap<>();
    Set<Symbol> called = new HashSet<>();
    module
        .entities()
        .forEach(e -> e.find(Symbol.class).forEach(s -> uses.merge(s, 1, Integer::sum)));
    for (Function caller : module.functions().toList()) {
      for (Instruction call : caller.instructions()) {
        call.operation().callee().filter(f -> call.is("call")).ifPresent(called::add);
      }
    }
    Edits edits = new Edits();
    module
        .functions()
        .filter(f -> called.contains(f.name()) && uses.getOrDefault(f.name(), 0) == 1)
        .filter(f -> !f.variadic() && f.blocks().stream().noneMatch(Block::isPad))
        .filter(f -> !module.references(f.name()).contains(f.name()))
        .forEach(
            callee ->
                edits.add(
                    callee,
                    "",
                    0.15,
                    draft ->
                        draft
                            .find(Function.class, callee.name())
                            .ifPresent(now -> inline(draft, now))));
    return edits.stream();
  }

  private static void inline(Draft draft, Function callee) {
    Symbol name = callee.name();
    for (Entity referrer : draft.referrers(Set.of(name))) {
      Optional<Function> merged =
          referrer instanceof Function caller && !caller.name().equals(name)
              ? Inliner.inline(caller, callee)
              : Optional.empty();
      if (merged.isPresent()) {
        draft.put(merged.get());
        draft.remove(name);
      }
    }
  }
}
