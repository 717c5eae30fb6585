package reduce.opencl.passes;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.opencl.edit.Rewrite;
import reduce.opencl.edit.Source;
import reduce.opencl.syntax.Declarations;
import reduce.opencl.syntax.Expressions;
import reduce.opencl.syntax.FunctionDefinition;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;
import reduce.opencl.syntax.Splice;
import reduce.opencl.syntax.Symbol;

/** Deletes a parameter that is not used, from every declaration and with every call's argument. */
public final class DropParameters implements Pass<Source, Rewrite> {
  @Override
  public Stream<Edit<Rewrite>> edits(Source source) {
    Stream<Callable> functions =
        source
            .symbols(Symbol.Role.FUNCTION)
            .filter(function -> !function.name().text().equals("operator"))
            .map(Callable::of);
    Stream<Callable> lambdas =
        source
            .nodes(NodeKind.LAMBDA)
            .filter(lambda -> !lambda.parent().is(NodeKind.ARGUMENTS))
            .map(Callable::ofLambda);
    return Stream.concat(functions, lambdas).flatMap(DropParameters::drop);
  }

  private static Stream<Edit<Rewrite>> drop(Callable callable) {
    Node first = callable.holders().get(0);
    List<Node> parameters = FunctionDefinition.parametersOf(first);
    if (parameters.isEmpty()) {
      // `(void)` loses its word, and `^()` its parentheses.
      return first
          .children(NodeKind.PARAMETERS)
          .map(
              list -> first.is(NodeKind.LAMBDA) || list.children().isEmpty() ? list : list.child(0))
          .filter(part -> first.is(NodeKind.LAMBDA) || part.is(NodeKind.PARAMETER))
          .map(part -> Rewrite.edit(part, "", 0.05, Splice.delete(part)));
    }
    return IntStream.range(0, parameters.size())
        .filter(
            i -> callable.parameters(i).flatMap(Declarations::symbols).noneMatch(Symbol::isUsed))
        .mapToObj(
            i -> {
              boolean isPure = callable.arguments(i).allMatch(Expressions::isPure);
              return Rewrite.edit(parameters.get(i), "", isPure ? 0.08 : 0.4, callable.drop(i));
            });
  }
}
