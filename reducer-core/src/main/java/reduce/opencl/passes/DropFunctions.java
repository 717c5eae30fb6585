package reduce.opencl.passes;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.opencl.edit.DeadDeclarationSweep;
import reduce.opencl.edit.Rewrite;
import reduce.opencl.edit.Source;
import reduce.opencl.syntax.FunctionDefinition;
import reduce.opencl.syntax.Lexer;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.Splice;
import reduce.opencl.syntax.Type;

/**
 * Deletes a function, or its body if it is still called. Later functions go first, and their
 * callees stay compiled, so that a bisection finds the one that fails.
 */
public record DropFunctions(Suspects suspects) implements Pass<Source, Rewrite> {
  @Override
  public Stream<Edit<Rewrite>> edits(Source source) {
    List<FunctionDefinition> functions = new ArrayList<>(source.functions().toList());
    Collections.reverse(functions);
    // A kernel that calls an undefined function cannot be linked, which is a failure of its own.
    long kernels = functions.stream().filter(FunctionDefinition::isKernel).count();
    List<Edit<Rewrite>> edits = new ArrayList<>();
    for (FunctionDefinition function : functions) {
      Node node = function.node();
      double risk = (suspects.areIn(node) ? 2.0 : 1.0) / (functions.size() + 1);
      if (!function.symbol().isUsed()) {
        edits.add(edit(node, "unused", risk, List.of(Splice.delete(node))));
      } else if (kernels > (function.isKernel() ? 1 : 0)) {
        stub(function).ifPresent(body -> edits.add(edit(node, "stub", risk, List.of(body))));
      } else {
        edits.add(edit(node, "prototype", risk, prototype(function)));
      }
    }
    return edits.stream();
  }

  private static Optional<Splice> stub(FunctionDefinition function) {
    Type result = function.result();
    Optional<String> body =
        switch (result.shape()) {
          case VOID -> Optional.of("{}");
          case SCALAR, VECTOR -> Optional.of("{ return 0; }");
          case RECORD -> result.declare("").map(type -> "{ return (" + type + "){0}; }");
          default -> Optional.empty();
        };
    return body.map(Lexer::fragment)
        .filter(tokens -> tokens.size() < function.body().length())
        .map(tokens -> Splice.replace(function.body(), tokens));
  }

  private static List<Splice> prototype(FunctionDefinition function) {
    Node node = function.node();
    List<Splice> splices =
        new ArrayList<>(function.isMethod() ? List.of() : DeadDeclarationSweep.expose(node));
    splices.add(new Splice(function.declarator().to(), node.to(), Lexer.fragment(";")));
    return splices;
  }

  private static Edit<Rewrite> edit(Node node, String variant, double risk, List<Splice> splices) {
    return new Edit<>(node.id(), variant, risk, new Rewrite(splices, Rewrite.Repair.SWEEP_DATA));
  }
}
