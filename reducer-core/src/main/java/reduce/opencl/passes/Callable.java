package reduce.opencl.passes;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import reduce.opencl.syntax.Declarations;
import reduce.opencl.syntax.FunctionDefinition;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;
import reduce.opencl.syntax.Splice;
import reduce.opencl.syntax.Symbol;

/**
 * A function, block or lambda, as far as its parameters go.
 *
 * @param holders the declarators and lambdas that list its parameters
 * @param argumentLists the arguments of each call
 */
record Callable(List<Node> holders, List<Node> argumentLists) {
  static Callable of(Symbol function) {
    List<Node> holders = function.names().stream().map(Node::parent).toList();
    Optional<Symbol> constructed =
        function
            .name()
            .enclosing(NodeKind.RECORD)
            .flatMap(record -> record.child(NodeKind.DECLARED))
            .filter(tag -> tag.text().equals(function.name().text()))
            .flatMap(Node::symbol);
    return new Callable(
        holders, constructed.map(Callable::constructions).orElseGet(() -> calls(function.uses())));
  }

  /** A lambda is called where it stands, or through the variable that it initialises. */
  static Callable ofLambda(Node lambda) {
    List<Node> holders = new ArrayList<>(List.of(lambda));
    List<Node> uses = new ArrayList<>(List.of(lambda));
    if (lambda.parent().is(NodeKind.INITIALIZER)) {
      Node declarator = lambda.parent().parent();
      holders.add(declarator);
      Declarations.symbol(declarator).ifPresent(variable -> uses.addAll(variable.uses()));
    }
    return new Callable(holders, calls(uses));
  }

  private static List<Node> calls(List<Node> uses) {
    return uses.stream()
        .flatMap(use -> FunctionDefinition.callOf(use).stream())
        .map(Node::last)
        .toList();
  }

  private static List<Node> constructions(Symbol tag) {
    Stream<Node> variables =
        tag.uses().stream()
            .filter(use -> use.parent().is(NodeKind.SPECIFIERS))
            .flatMap(use -> use.parent().parent().children(NodeKind.DECLARATOR))
            .flatMap(declarator -> declarator.children(NodeKind.INITIALIZER))
            .flatMap(initializer -> initializer.children(NodeKind.ARGUMENTS));
    return Stream.concat(variables, calls(tag.uses()).stream()).toList();
  }

  /** The parameter at a position, in each declaration. */
  Stream<Node> parameters(int index) {
    return holders.stream()
        .flatMap(holder -> holder.child(NodeKind.PARAMETERS).stream())
        .flatMap(list -> item(list, index))
        .filter(item -> item.is(NodeKind.PARAMETER));
  }

  /** The argument at a position, in each call. */
  Stream<Node> arguments(int index) {
    return argumentLists.stream().flatMap(list -> item(list, index));
  }

  private static Stream<Node> item(Node list, int index) {
    return index < list.children().size() ? Stream.of(list.child(index)) : Stream.empty();
  }

  List<Splice> drop(int index) {
    return Stream.concat(parameters(index), arguments(index)).map(Splice::dropItem).toList();
  }
}
