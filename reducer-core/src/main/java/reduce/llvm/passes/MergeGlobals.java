package reduce.llvm.passes;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.llvm.edit.Change;
import reduce.llvm.ir.Entity;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Symbol;
import reduce.llvm.ir.Term;
import reduce.llvm.ir.TermSequence;
import reduce.llvm.ir.Variable;
import reduce.llvm.ir.Word;
import reduce.llvm.model.IrModule;

/** Uses the first variable or function of a type in the place of a later one. */
final class MergeGlobals implements IrPass {
  @Override
  public Stream<Edit<Change>> edits(IrModule module) {
    Set<Symbol> referenced = new HashSet<>();
    module.entries().values().forEach(entry -> referenced.addAll(entry.references()));
    referenced.removeAll(module.aliased());
    Map<List<Term>, Symbol> firsts = new HashMap<>();
    Edits edits = new Edits();
    for (Entity global : module.entities().filter(e -> referenced.contains(e.name())).toList()) {
      Symbol name = global.name();
      Symbol first = likeness(global).map(key -> firsts.putIfAbsent(key, name)).orElse(null);
      if (first != null) {
        edits.add(
            global,
            first.text(),
            0.7,
            draft -> {
              draft.redirect(name, first);
              draft.remove(name);
            });
      }
    }
    return edits.stream();
  }

  /** What two globals must share for the users of one to take the other. */
  private static Optional<List<Term>> likeness(Entity global) {
    if (global instanceof Function function && !function.isBuiltin()) {
      return Optional.of(List.of(function.type(), new TermSequence(function.prefix())));
    }
    return global instanceof Variable variable && !variable.name().looksBuiltin()
        ? Optional.of(List.of(variable.content().type(), new Word(variable.addressSpace())))
        : Optional.empty();
  }
}
