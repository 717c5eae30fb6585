package reduce.llvm.support;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toSet;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import reduce.engine.EntryPoint;
import reduce.llvm.draft.Draft;
import reduce.llvm.draft.Editor;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Symbol;
import reduce.llvm.ir.Term;
import reduce.llvm.ir.Word;
import reduce.llvm.model.IrModule;

/** The kernels of a module, and the other functions that are there for a linker alone. */
public record EntryPoints(IrModule module) {
  public List<EntryPoint> all() {
    Set<Symbol> kernels = new Kernels(module).all().stream().map(Function::name).collect(toSet());
    Set<Symbol> called =
        module
            .functions()
            .flatMap(
                caller ->
                    module.references(caller.name()).stream().filter(not(caller.name()::equals)))
            .collect(toSet());
    return module
        .functions()
        .map(Function::name)
        .filter(name -> kernels.contains(name) || !called.contains(name))
        .map(name -> new EntryPoint(name.text().substring(1), kernels.contains(name)))
        .toList();
  }

  /** The module without the functions and variables that only the other entry points use. */
  public Optional<IrModule> keeping(Set<String> names) {
    Set<Symbol> gone = module.reachableFrom(module.functions().map(Function::name));
    gone.removeAll(module.reachableFrom(names.stream().map(name -> new Symbol("@" + name))));
    gone.removeIf(not(Symbol::isGlobal));
    return Editor.apply(
        module,
        draft -> {
          gone.forEach(draft::remove);
          module.nodes().keySet().stream()
              .filter(not(Symbol::isNumbered))
              .forEach(list -> dropAnnotations(list, gone, draft));
        });
  }

  /** A list such as {@code !opencl.kernels} may have no node whose function is null. */
  private void dropAnnotations(Symbol list, Set<Symbol> gone, Draft draft) {
    List<Term> nodes = module.node(list).orElseThrow().items();
    for (int at = 0; at < nodes.size(); at++) {
      if (nodes.get(at) instanceof Symbol node
          && !Collections.disjoint(module.references(node), gone)) {
        draft.setItem(list, at, Word.NOTHING);
      }
    }
  }
}
