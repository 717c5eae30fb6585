package reduce.opencl.passes;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.opencl.edit.Rewrite;
import reduce.opencl.edit.Source;
import reduce.opencl.syntax.FunctionDefinition;
import reduce.opencl.syntax.Lexer;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;
import reduce.opencl.syntax.Splice;
import reduce.opencl.syntax.Type;

/**
 * Ends a function with the cheapest use of a value that one of its last statements stores or tests.
 * The function returns it, or if it is a kernel, puts it in a volatile variable.
 */
public final class SinkValues implements Pass<Source, Rewrite> {
  /** An earlier statement comes to be one of these as those after it go. */
  private static final int LAST_STATEMENTS = 2;

  @Override
  public Stream<Edit<Rewrite>> edits(Source source) {
    return source
        .functions()
        .filter(FunctionDefinition::standsAlone)
        .flatMap(function -> sink(function, source));
  }

  private static Stream<Edit<Rewrite>> sink(FunctionDefinition function, Source source) {
    List<Node> statements = function.body().children();
    return statements.stream()
        .skip(Math.max(0, statements.size() - LAST_STATEMENTS))
        .flatMap(
            statement ->
                keptAlive(statement)
                    .flatMap(value -> sink(value, statement, function, source))
                    .stream());
  }

  private static Optional<Edit<Rewrite>> sink(
      Node value, Node statement, FunctionDefinition function, Source source) {
    Type type = (value.type().isKnown() ? value : value.parent()).type().value();
    List<Splice> splices = new ArrayList<>();
    Optional<String> sink;
    if (function.isKernel()) {
      sink =
          type.declare(source.freshName(value))
              .filter(any -> type.isArithmetic() && value.length() > 1)
              .map(variable -> "volatile " + variable + " =");
    } else {
      type.declare("")
          .ifPresent(result -> splices.addAll(ChangeResults.retype(function.name(), result)));
      sink = splices.isEmpty() ? Optional.empty() : Optional.of("return");
    }
    boolean endsFunction = function.body().last().equals(statement);
    return sink.map(
        start -> {
          splices.add(new Splice(statement.from(), value.from(), Lexer.fragment(start)));
          splices.add(new Splice(value.to(), function.body().to() - 1, Lexer.fragment(";")));
          double risk =
              endsFunction && statement.is(NodeKind.EVALUATION) && !function.isKernel() ? 0.3 : 0.7;
          return Rewrite.edit(function.name(), statement.id(), risk, splices);
        });
  }

  /** The value that a statement tests, stores, or hands to one of the source's functions. */
  private static Optional<Node> keptAlive(Node statement) {
    if (statement.is(NodeKind.IF) || statement.is(NodeKind.WHILE)) {
      return Optional.of(statement.child(0)).filter(test -> test.length() > 1);
    } else if (!statement.is(NodeKind.EVALUATION)) {
      return Optional.empty();
    }
    Node effect = statement.last();
    if (effect.is(NodeKind.CALL) && effect.child(0).symbol().isPresent()) {
      return effect.last().children().stream().findFirst();
    }
    return effect.is(NodeKind.ASSIGNMENT) ? Optional.of(effect.last()) : storedVector(effect);
  }

  /** What a call of the builtin {@code vstoren} stores. */
  private static Optional<Node> storedVector(Node call) {
    boolean isStore =
        call.is(NodeKind.CALL)
            && call.child(0).symbol().isEmpty()
            && call.child(0).text().matches("vstore\\d+")
            && call.last().children().size() == 3;
    return isStore ? Optional.of(call.last().child(0)) : Optional.empty();
  }
}
