package reduce.llvm.passes;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Type;
import reduce.llvm.ir.Variable;
import reduce.llvm.model.IrModule;

/** The types of a module. */
final class ModuleTypes {
  private ModuleTypes() {}

  /** Every type outside metadata, each after its parts. */
  static Set<Type> of(IrModule module) {
    Set<Type> types = new LinkedHashSet<>();
    module
        .entities()
        .filter(e -> !e.name().isMetadata())
        .forEach(e -> types.addAll(e.find(Type.class)));
    return types;
  }

  /** The types whose meaning is not ours to change: of builtins, LLVM's lists and cmpxchg. */
  static Set<Type> fixed(IrModule module) {
    Set<Type> types = new HashSet<>();
    Stream.concat(
            module.all(Function.class).filter(Function::isBuiltin).map(Function::type),
            module
                .all(Variable.class)
                .filter(v -> v.name().looksBuiltin() && (v.name().isReserved() || !v.isDefined()))
                .map(v -> v.content().type()))
        .forEach(type -> types.addAll(type.find(Type.class)));
    module
        .functions()
        .flatMap(
            function ->
                function.instructions().stream()
                    .filter(i -> i.is("cmpxchg"))
                    .flatMap(i -> function.uses().type(i.id()).stream()))
        .forEach(types::add);
    List.copyOf(types).forEach(type -> types.add(module.resolve(type)));
    return types;
  }

  /** The types that may change, each before its parts. */
  static List<Type> changeable(IrModule module) {
    List<Type> types = new ArrayList<>(of(module));
    types.removeAll(fixed(module));
    Collections.reverse(types);
    return types;
  }
}
