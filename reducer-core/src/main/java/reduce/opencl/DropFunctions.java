package reduce.opencl;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;

/**
 * Deletes a function, or its body if it is still called. Later functions go first, and their
 * callees stay compiled, so that a bisection finds the one that fails.
 */
record DropFunctions(Suspects suspects) implements Pass<Source, Rewrite> {
  @Override
  public Stream<Edit<Rewrite>> edits(Source source) {
    List<Definition> functions = new ArrayList<>(source.functions().toList());
    Collections.reverse(functions);
    List<Edit<Rewrite>> edits = new ArrayList<>();
    for (Definition function : functions) {
      double risk = (suspects.areIn(function.node()) ? 2.0 : 1.0) / (functions.size() + 1);
      List<Splice> splices = splices(function);
      String variant = function.symbol().isUsed() ? "body" : "unused";
      edits.add(
          new Edit<>(
              function.node().id(),
              variant,
              risk,
              new Rewrite(splices, Rewrite.Repair.SWEEP_DATA)));
    }
    return edits.stream();
  }

  private static List<Splice> splices(Definition function) {
    Node node = function.node();
    if (!function.symbol().isUsed()) {
      return List.of(Splice.delete(node));
    }
    List<Splice> splices = new ArrayList<>(function.isMethod() ? List.of() : Sweep.expose(node));
    splices.add(new Splice(function.declarator().to(), node.to(), Lexer.fragment(";")));
    return splices;
  }
}
