package reduce.opencl.passes;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.opencl.edit.DeadDeclarationSweep;
import reduce.opencl.edit.Rewrite;
import reduce.opencl.edit.Source;
import reduce.opencl.syntax.Declarations;
import reduce.opencl.syntax.FunctionDefinition;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;
import reduce.opencl.syntax.Splice;
import reduce.opencl.syntax.Symbol;

/**
 * Deletes at once every declaration that some functions do not need: those that the failure names,
 * or else the kernels, or else all that are compiled.
 */
public record KeepReachable(Suspects suspects) implements Pass<Source, Rewrite> {
  @Override
  public Stream<Edit<Rewrite>> edits(Source source) {
    Map<String, Predicate<FunctionDefinition>> roots = new LinkedHashMap<>();
    roots.put("suspects", function -> suspects.include(function.name()));
    roots.put("kernels", FunctionDefinition::isKernel);
    roots.put("external", function -> DeadDeclarationSweep.expose(function.node()).isEmpty());
    return roots.entrySet().stream()
        .flatMap(
            root ->
                keep(source, root.getKey(), source.functions().filter(root.getValue()).toList()));
  }

  private static Stream<Edit<Rewrite>> keep(
      Source source, String variant, List<FunctionDefinition> roots) {
    List<Splice> splices = roots.isEmpty() ? List.of() : deletions(source, roots);
    return splices.isEmpty()
        ? Stream.empty()
        : Stream.of(
            new Edit<>("file", variant, 0.3, new Rewrite(splices, Rewrite.Repair.SWEEP_DATA)));
  }

  /** Deletes the declarations that some functions do not need. */
  static List<Splice> deletions(Source source, List<FunctionDefinition> roots) {
    Set<Node> needed = new HashSet<>();
    Deque<Node> pending = new ArrayDeque<>();
    roots.forEach(root -> pending.add(outermost(root.name())));
    source.symbols().stream()
        .filter(
            symbol ->
                symbol.hasHiddenUses()
                    && Declarations.isOutermost(Declarations.owner(symbol.name())))
        .forEach(symbol -> symbol.names().forEach(name -> pending.add(outermost(name))));
    Set<Symbol> seen = new HashSet<>();
    while (!pending.isEmpty()) {
      Node declaration = pending.pop();
      if (needed.add(declaration)) {
        declaration
            .walk()
            .flatMap(node -> node.symbol().stream())
            .filter(symbol -> !symbol.is(Symbol.Role.NAMESPACE) && seen.add(symbol))
            .forEach(symbol -> symbol.names().forEach(name -> pending.add(outermost(name))));
      }
    }
    return source
        .tree()
        .walk()
        .filter(node -> node.is(NodeKind.DECLARATION) || node.is(NodeKind.FUNCTION))
        .filter(node -> Declarations.isOutermost(node) && !needed.contains(node))
        .map(Splice::delete)
        .toList();
  }

  private static Node outermost(Node name) {
    return name.ancestors().filter(Declarations::isOutermost).findFirst().orElse(name);
  }
}
