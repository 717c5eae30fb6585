package reduce.llvm.passes;

import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.llvm.draft.Modifiers;
import reduce.llvm.edit.Change;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Symbol;
import reduce.llvm.ir.Terms;
import reduce.llvm.model.IrModule;

/** Turns a function that something refers to into a declaration. */
final class DropBodies implements IrPass {
  @Override
  public Stream<Edit<Change>> edits(IrModule module) {
    Set<Symbol> referenced = new HashSet<>();
    module.entries().values().forEach(entry -> referenced.addAll(entry.references()));
    referenced.removeAll(module.aliased());
    Iterator<Symbol> names = PlainNames.free(module, "@ext").iterator();
    Edits edits = new Edits();
    for (Function function :
        module.functions().filter(f -> referenced.contains(f.name())).toList()) {
      // With no body, a mangled name would pass for a builtin's.
      Symbol name = function.name().looksBuiltin() ? names.next() : function.name();
      edits.add(
          function,
          "",
          0.6,
          draft -> {
            draft.update(Function.class, function.name(), DropBodies::declaration);
            draft.rename(function.name(), name);
          });
    }
    return edits.stream();
  }

  private static Function declaration(Function function) {
    return function
        .withBlocks(List.of())
        .withModifiers(
            Terms.without(function.prefix(), Modifiers::needsBody),
            Terms.without(function.suffix(), Modifiers::needsBody));
  }
}
