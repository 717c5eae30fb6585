package reduce.opencl.passes;

import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.opencl.edit.Rewrite;
import reduce.opencl.edit.Source;
import reduce.opencl.syntax.Declarations;
import reduce.opencl.syntax.Definition;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.Splice;
import reduce.opencl.syntax.Symbol;
import reduce.opencl.syntax.Type;

/** Replaces an expression by a parameter of its type that the function has already. */
public final class ReuseParameters implements Pass<Source, Rewrite> {
  @Override
  public Stream<Edit<Rewrite>> edits(Source source) {
    return source
        .functions()
        .flatMap(
            function ->
                function
                    .body()
                    .walk()
                    .filter(UseParameters::isReplaceable)
                    .flatMap(value -> replace(value, function)));
  }

  /** A parameter that the expression itself uses is for {@link HoistOperands} to try. */
  private static Stream<Edit<Rewrite>> replace(Node value, Definition function) {
    Type type = value.type().isKnown() ? value.type().value() : Type.INT;
    return function.parameters().stream()
        .flatMap(parameter -> Declarations.symbol(parameter.last()).stream())
        .filter(parameter -> parameter.type().isKnown() && type.resembles(parameter.type().value()))
        .filter(parameter -> parameter.uses().stream().noneMatch(value::contains))
        .limit(1)
        .map(Symbol::name)
        .map(name -> Rewrite.edit(value, "", 0.6, Splice.replace(value, name.text())));
  }
}
