package reduce.opencl.passes;

import static java.util.function.Predicate.not;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.opencl.edit.Rewrite;
import reduce.opencl.edit.Source;
import reduce.opencl.syntax.Expressions;
import reduce.opencl.syntax.FunctionDefinition;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;
import reduce.opencl.syntax.Splice;
import reduce.opencl.syntax.Symbol;
import reduce.opencl.syntax.Type;

/** Replaces an expression by a new parameter, whose value the optimiser cannot know. */
public final class UseParameters implements Pass<Source, Rewrite> {
  @Override
  public Stream<Edit<Rewrite>> edits(Source source) {
    return source
        .functions()
        .filter(FunctionDefinition::standsAlone)
        .flatMap(
            function ->
                function
                    .body()
                    .walk()
                    .filter(UseParameters::isReplaceable)
                    .flatMap(expression -> replace(expression, function, source).stream()));
  }

  static boolean isReplaceable(Node node) {
    boolean isGlobal =
        node.is(NodeKind.NAME) && node.symbol().filter(not(Symbol::isLocal)).isPresent();
    return node.kind().isExpression()
        && (node.length() > 1 || isGlobal)
        && !node.is(NodeKind.LIST)
        && !Expressions.mustBeConstant(node)
        && !node.parent().is(NodeKind.PARENTHESES)
        && !Expressions.isDiscarded(node)
        && !Expressions.isCallee(node);
  }

  private static Optional<Edit<Rewrite>> replace(
      Node value, FunctionDefinition function, Source source) {
    String name = source.freshName(value);
    Type type = value.type().isKnown() || !value.type().name().isEmpty() ? value.type() : Type.INT;
    return function
        .parameterFor(type, name)
        .map(
            declaration -> {
              List<Splice> splices = new ArrayList<>(function.addParameter(declaration));
              splices.add(Splice.replace(value, name));
              double risk = Risks.ofReplacing(value) - (Expressions.isPure(value) ? 0.1 : 0);
              return Rewrite.edit(value, "", risk, splices);
            });
  }
}
