package reduce.llvm.passes;

import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.llvm.edit.Change;
import reduce.llvm.ir.Definition;
import reduce.llvm.ir.Entity;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Instruction;
import reduce.llvm.ir.Local;
import reduce.llvm.ir.Symbol;
import reduce.llvm.ir.Type;
import reduce.llvm.ir.Variable;
import reduce.llvm.model.IrModule;

/** Gives everything a short and plain name, except builtins, whose names have a meaning. */
final class Rename implements IrPass {
  @Override
  public Stream<Edit<Change>> edits(IrModule module) {
    Edits edits = new Edits();
    Map<String, Iterator<Symbol>> names = new HashMap<>();
    for (Entity entity : module.entities().toList()) {
      String stem = stem(entity);
      if (!stem.isEmpty() && !entity.name().text().matches(stem + "\\d*")) {
        Symbol name =
            names.computeIfAbsent(stem, s -> PlainNames.free(module, s).iterator()).next();
        edits.add(entity, "", 0.02, draft -> draft.rename(entity.name(), name));
      }
      if (entity instanceof Function function && function.isDefined()) {
        renameLocals(function, edits);
      }
    }
    renumber(module, "!", Symbol::isMetadata, edits);
    renumber(module, "#", Symbol::isAttributeGroup, edits);
    return edits.stream();
  }

  private static String stem(Entity entity) {
    Symbol name = entity.name();
    if (entity instanceof Function function) {
      return function.isBuiltin()
          ? ""
          : !function.isDefined() ? "@ext" : function.isKernel() ? "@k" : "@f";
    } else if (entity instanceof Variable variable) {
      return name.isReserved() || (name.looksBuiltin() && !variable.isDefined()) ? "" : "@g";
    }
    if (!(entity instanceof Definition definition)) {
      return "";
    }
    // Tools know images and the like by the names of opaque types.
    boolean isStruct = name.isType() && definition.value() instanceof Type.Struct;
    return isStruct ? "%T" : name.isGlobal() ? "@a" : "";
  }

  private static void renameLocals(Function function, Edits edits) {
    Map<Local, Local> names = new HashMap<>();
    function
        .parameters()
        .forEach(parameter -> names.put(parameter.local(), PlainNames.value(names.size())));
    function.instructions().stream()
        .filter(Instruction::hasResult)
        .forEach(i -> names.put(i.id(), PlainNames.value(names.size())));
    for (int i = 0; i < function.blocks().size(); i++) {
      // An unnamed entry block needs no label.
      names.put(function.blocks().get(i).id(), new Local(i == 0 ? "0" : "bb" + i));
    }
    if (function.body().source().isPresent()
        || names.entrySet().stream().anyMatch(e -> !e.getKey().equals(e.getValue()))) {
      edits.add(
          function.name().text() + " locals",
          "",
          0.02,
          draft -> draft.renameLocals(function.name(), names));
    }
  }

  private static void renumber(IrModule module, String sigil, Predicate<Symbol> sort, Edits edits) {
    Map<Symbol, Symbol> numbers = new HashMap<>();
    module.entries().keySet().stream()
        .filter(sort.and(Symbol::isNumbered))
        .forEach(name -> numbers.put(name, new Symbol(sigil + numbers.size())));
    if (numbers.entrySet().stream().anyMatch(e -> !e.getKey().equals(e.getValue()))) {
      edits.add("numbers " + sigil, "", 0.001, draft -> numbers.forEach(draft::rename));
    }
  }
}
