package reduce.opencl.passes;

import java.util.List;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.opencl.edit.Rewrite;
import reduce.opencl.edit.Source;
import reduce.opencl.syntax.Declarations;
import reduce.opencl.syntax.FunctionDefinition;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.Splice;
import reduce.opencl.syntax.Symbol;
import reduce.opencl.syntax.Type;

/** Replaces an expression by a parameter of its type that the function has already. */
public final class ReuseParameters implements Pass<Source, Rewrite> {
  /** Generated code can have thousands, and each expression is compared with each. */
  private static final int MOST_PARAMETERS = 32;

  @Override
  public Stream<Edit<Rewrite>> edits(Source source) {
    return source.functions().flatMap(ReuseParameters::reuse);
  }

  private static Stream<Edit<Rewrite>> reuse(FunctionDefinition function) {
    List<Symbol> parameters =
        function.parameters().stream()
            .flatMap(parameter -> Declarations.symbol(parameter.last()).stream())
            .filter(parameter -> parameter.type().isKnown())
            .limit(MOST_PARAMETERS)
            .toList();
    return function
        .body()
        .walk()
        .filter(UseParameters::isReplaceable)
        .flatMap(value -> replace(value, parameters));
  }

  /** A parameter that the expression itself uses is for {@link HoistOperands} to try. */
  private static Stream<Edit<Rewrite>> replace(Node value, List<Symbol> parameters) {
    Type type = value.type().isKnown() ? value.type().value() : Type.INT;
    return parameters.stream()
        .filter(parameter -> type.resembles(parameter.type().value()))
        .filter(parameter -> !parameter.isUsedIn(value))
        .limit(1)
        .map(Symbol::name)
        .map(name -> Rewrite.edit(value, "", 0.6, Splice.replace(value, name.text())));
  }
}
