package reduce.opencl;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;

/**
 * Replaces a call that only keeps its argument alive by a store through a new parameter. The source
 * then needs no function that it does not define.
 */
final class StoreArguments implements Pass<Source, Rewrite> {
  @Override
  public Stream<Edit<Rewrite>> edits(Source source) {
    return source
        .nodes(Kind.CALL)
        .filter(call -> Expressions.isDiscarded(call) && call.last().children().size() == 1)
        .filter(call -> call.child(0).symbol().isPresent())
        .flatMap(call -> store(call, source.freshName(call)).stream());
  }

  private static Optional<Edit<Rewrite>> store(Node call, String name) {
    Node argument = call.last().child(0);
    Type value = argument.type().isKnown() ? argument.type().value() : Type.INT;
    return Definition.around(call)
        .flatMap(
            function -> {
              Type pointer =
                  value.in(function.isKernel() ? "global" : "").within(Type.Shape.POINTER);
              return function.parameterFor(pointer, name).map(function::addParameter);
            })
        .map(
            parameter -> {
              List<Splice> splices = new ArrayList<>(parameter);
              splices.add(
                  new Splice(call.from(), argument.from(), Lexer.fragment("*" + name + " =")));
              splices.add(Splice.delete(argument.to(), call.to()));
              return Rewrite.edit(call, "", 0.3, splices);
            });
  }
}
