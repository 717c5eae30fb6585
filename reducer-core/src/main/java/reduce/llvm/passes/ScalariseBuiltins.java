package reduce.llvm.passes;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.llvm.draft.TypeSubstitution;
import reduce.llvm.edit.Change;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Symbol;
import reduce.llvm.ir.Type;
import reduce.llvm.model.IrModule;

/** Replaces the vectors of one length by scalars, and their builtins by the scalar overloads. */
final class ScalariseBuiltins implements IrPass {
  @Override
  public Stream<Edit<Change>> edits(IrModule module) {
    Map<Long, Set<Symbol>> builtins = new LinkedHashMap<>();
    for (Function builtin : module.all(Function.class).filter(Function::isBuiltin).toList()) {
      for (Type.Sequence type : builtin.type().find(Type.Sequence.class)) {
        if (type.isVector()) {
          builtins.computeIfAbsent(type.length(), unused -> new HashSet<>()).add(builtin.name());
        }
      }
    }
    Edits edits = new Edits();
    builtins.forEach((lanes, names) -> list(lanes, names, edits));
    return edits.stream();
  }

  private static void list(long lanes, Set<Symbol> builtins, Edits edits) {
    Map<Symbol, Symbol> names = new HashMap<>();
    builtins.forEach(old -> Overloads.scalar(old, lanes).ifPresent(name -> names.put(old, name)));
    if (names.size() == builtins.size()) {
      edits.add(
          "<" + lanes + ">",
          "",
          0.5,
          draft -> {
            draft.substituteType(
                TypeSubstitution.unwrap(
                    t -> t.isVector() && ((Type.Sequence) t).length() == lanes, 0));
            names.forEach(draft::rename);
          });
    }
  }
}
