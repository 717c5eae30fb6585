package reduce.opencl.launched;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.opencl.launch.Argument;
import reduce.opencl.syntax.Declarations;
import reduce.opencl.syntax.FunctionDefinition;
import reduce.opencl.syntax.Lexer;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;
import reduce.opencl.syntax.Splice;
import reduce.opencl.syntax.Symbol;
import reduce.opencl.syntax.Type;

/** Ends a kernel of one work-item early, by storing a variable that may be wrong already. */
record StoreValues() implements Pass<LaunchedKernel, Change> {
  @Override
  public Stream<Edit<Change>> edits(LaunchedKernel kernel) {
    FunctionDefinition function = kernel.kernel().orElse(null);
    if (function == null || kernel.launch().workItems() > 1) {
      return Stream.empty();
    }
    Node body = function.body();
    return body.children().stream()
        .filter(statement -> !statement.equals(body.last()))
        .flatMap(
            statement ->
                setBy(statement).stream()
                    .filter(variable -> variable.type().is(Type.Shape.SCALAR))
                    .flatMap(variable -> store(variable, statement, kernel).stream()));
  }

  private static Optional<Symbol> setBy(Node statement) {
    if (statement.is(NodeKind.DECLARATION)) {
      return Declarations.symbols(statement)
          .filter(
              symbol -> Declarations.value(symbol.name()).filter(v -> v.length() > 4).isPresent())
          .findFirst();
    }
    return statement.is(NodeKind.EVALUATION) && statement.last().is(NodeKind.ASSIGNMENT)
        ? statement.last().child(0).symbol()
        : Optional.empty();
  }

  private static Optional<Edit<Change>> store(
      Symbol variable, Node statement, LaunchedKernel kernel) {
    List<Node> parameters = kernel.parameters();
    return IntStream.range(0, parameters.size())
        .filter(at -> kernel.launch().arguments().get(at).role() == Argument.Role.DUMPED)
        .mapToObj(parameters::get)
        .filter(buffer -> !Declarations.hasQualifier(Declarations.specifiers(buffer), "const"))
        .filter(buffer -> buffer.type().target().isArithmetic())
        .flatMap(buffer -> Declarations.name(buffer.last()).stream())
        .findFirst()
        .map(buffer -> "*" + buffer.text() + " = " + variable.name().text() + ";")
        .map(
            store -> new Splice(statement.to(), statement.parent().to() - 1, Lexer.fragment(store)))
        .map(
            splice ->
                new Edit<>(
                    "end of kernel",
                    statement.id(),
                    0.7,
                    Change.of(List.of(splice), same -> same)));
  }
}
