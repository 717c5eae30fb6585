package reduce.opencl.passes;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.opencl.edit.Rewrite;
import reduce.opencl.edit.Source;
import reduce.opencl.syntax.Declarations;
import reduce.opencl.syntax.FunctionDefinition;
import reduce.opencl.syntax.Lexer;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;
import reduce.opencl.syntax.Precedence;
import reduce.opencl.syntax.Splice;
import reduce.opencl.syntax.Symbol;
import reduce.opencl.syntax.Token;
import reduce.opencl.syntax.Type;

/**
 * Puts the body of a function with one call in the place of that call. Its statements go before the
 * statement with the call, and its parameters become variables.
 */
public final class InlineFunctions implements Pass<Source, Rewrite> {
  @Override
  public Stream<Edit<Rewrite>> edits(Source source) {
    return source.functions().flatMap(function -> inline(function, source).stream());
  }

  private static Optional<Edit<Rewrite>> inline(FunctionDefinition callee, Source source) {
    List<Node> uses = callee.symbol().uses();
    if (uses.size() != 1 || !uses.get(0).is(NodeKind.NAME) || callee.node().contains(uses.get(0))) {
      return Optional.empty();
    }
    return FunctionDefinition.callOf(uses.get(0))
        .filter(call -> call.last().children().size() == callee.parameters().size())
        .flatMap(
            call -> statementOf(call).map(statement -> splices(callee, call, statement, source)))
        .map(splices -> Rewrite.edit(callee.node(), "", 0.15, splices));
  }

  private static Optional<Node> statementOf(Node call) {
    return call.ancestors().filter(InlineFunctions::standsInBlock).findFirst();
  }

  private static boolean standsInBlock(Node node) {
    Node parent = node.parent();
    return parent.is(NodeKind.BLOCK)
        || (parent.is(NodeKind.LABELED) && parent.last().equals(node) && standsInBlock(parent));
  }

  private static List<Splice> splices(
      FunctionDefinition callee, Node call, Node statement, Source source) {
    CodeCopier copy = new CodeCopier();
    renameLocals(callee, call, copy, source);
    List<Token> before = new ArrayList<>();
    for (int i = 0; i < callee.parameters().size(); i++) {
      before.addAll(pass(callee.parameters().get(i), call.last().child(i), copy));
    }
    Node body = callee.body();
    Optional<Node> result =
        callee.returns().stream()
            .filter(last -> last.to() == body.to() - 1 && last.parent().equals(body))
            .findFirst();
    for (Node early : callee.returns()) {
      if (result.filter(early::equals).isEmpty()) {
        copy.replace(early, Lexer.fragment(";"));
      }
    }
    before.addAll(copy.of(body, body.from() + 1, result.map(Node::from).orElse(body.to() - 1)));
    List<Token> value =
        result.stream()
            .flatMap(last -> last.children().stream())
            .flatMap(returned -> Precedence.fitted(copy.of(returned), returned, call).stream())
            .toList();
    if (value.isEmpty() && call.parent().is(NodeKind.EVALUATION)) {
      // The body stays under the loops and conditions that the call was under.
      before.addAll(0, Lexer.fragment("{"));
      before.addAll(Lexer.fragment("}"));
      return List.of(Splice.delete(callee.node()), Splice.replace(call.parent(), before));
    }
    if (statement.parent().is(NodeKind.LABELED) && !before.isEmpty()) {
      // No declaration may follow a label.
      before.addAll(0, Lexer.fragment(";"));
    }
    // A function whose every return is early has lost them all.
    boolean lacksValue = value.isEmpty() && !callee.result().is(Type.Shape.VOID);
    return List.of(
        Splice.delete(callee.node()),
        Splice.insert(statement.from(), before),
        Splice.replace(call, lacksValue ? Lexer.fragment("0") : value));
  }

  private static void renameLocals(
      FunctionDefinition callee, Node call, CodeCopier copy, Source source) {
    Set<String> taken =
        call.enclosing(NodeKind.FUNCTION).orElse(call).tokens().stream()
            .map(Token::text)
            .collect(toSet());
    callee
        .node()
        .walk(NodeKind.DECLARED)
        .filter(name -> taken.contains(name.text()))
        .flatMap(name -> name.symbol().stream())
        .filter(Symbol::isVariable)
        .forEach(local -> copy.rename(local, source.freshName(local.name())));
  }

  /**
   * The statement that gives a parameter its argument, unless the argument can simply replace it.
   */
  private static List<Token> pass(Node parameter, Node argument, CodeCopier copy) {
    Optional<Symbol> symbol = Declarations.symbol(parameter.last());
    List<Token> statement = new ArrayList<>();
    if (symbol.isPresent() && InlineVariables.canStandFor(argument, symbol.get())) {
      copy.substitute(symbol.get(), argument);
      return statement;
    }
    if (symbol.isPresent()) {
      statement.addAll(copy.of(parameter));
      statement.addAll(Lexer.fragment(" ="));
    }
    statement.addAll(argument.tokens());
    statement.addAll(Lexer.fragment(";"));
    return statement;
  }
}
