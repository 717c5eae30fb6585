package reduce.opencl.passes;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.opencl.edit.Rewrite;
import reduce.opencl.edit.Source;
import reduce.opencl.syntax.Declarations;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;
import reduce.opencl.syntax.Splice;
import reduce.opencl.syntax.Symbol;
import reduce.opencl.syntax.Type;

/**
 * Makes one variable for each type of a long chain, in which each is declared from the last use of
 * another. To drop a link of a chain cuts it, while assignments to one variable can go in any
 * order.
 */
public final class ReuseVariables implements Pass<Source, Rewrite> {
  /** Inlining deals with a shorter chain in a few calls. */
  private static final int LEAST_LINKS = 8;

  @Override
  public Stream<Edit<Rewrite>> edits(Source source) {
    return source.nodes(NodeKind.BLOCK).flatMap(ReuseVariables::reuse);
  }

  private static Stream<Edit<Rewrite>> reuse(Node block) {
    Map<Symbol, Symbol> hosts = new HashMap<>();
    Map<Type, Deque<Symbol>> vacant = new HashMap<>();
    List<Splice> splices = new ArrayList<>();
    int links = 0;
    for (Symbol variable :
        block.children(NodeKind.DECLARATION).flatMap(ReuseVariables::loneNumber).toList()) {
      List<Symbol> ended = endingIn(variable).filter(hosts::containsKey).map(hosts::get).toList();
      ended.forEach(
          free -> vacant.computeIfAbsent(free.type(), type -> new ArrayDeque<>()).push(free));
      Deque<Symbol> fitting = vacant.getOrDefault(variable.type(), new ArrayDeque<>());
      Symbol host = ended.isEmpty() || fitting.isEmpty() ? variable : fitting.pop();
      hosts.put(variable, host);
      Node declaration = Declarations.owner(variable.name());
      if (host.equals(variable)) {
        Declarations.qualifiers(Declarations.specifiers(declaration), Set.of("const"))
            .forEach(qualifier -> splices.add(Splice.delete(qualifier)));
      } else {
        links++;
        splices.add(Splice.delete(declaration.from(), variable.name().from()));
        Stream.concat(Stream.of(variable.name()), variable.uses().stream())
            .forEach(place -> splices.add(Splice.respell(place, host.name().text())));
      }
    }
    return links < LEAST_LINKS ? Stream.empty() : Stream.of(Rewrite.edit(block, "", 0.05, splices));
  }

  /** The variable of a declaration that has just one: a number with a value, and with no alias. */
  private static Stream<Symbol> loneNumber(Node declaration) {
    return Declarations.symbols(declaration)
        .filter(symbol -> declaration.children().size() == 2 && symbol.is(Symbol.Role.VARIABLE))
        .filter(variable -> variable.type().isArithmetic() && variable.type().space().isEmpty())
        .filter(
            variable ->
                Declarations.value(variable.name())
                    .filter(value -> value.kind().isExpression() && !value.is(NodeKind.LIST))
                    .isPresent())
        .filter(
            variable ->
                variable.uses().stream().noneMatch(use -> use.parent().is(NodeKind.PREFIX, "&")));
  }

  /** The variables whose last use is in the value of this one. */
  private static Stream<Symbol> endingIn(Symbol variable) {
    return Declarations.declarator(variable.name())
        .walk(NodeKind.NAME)
        .flatMap(use -> use.symbol().filter(used -> used.isLastUse(use)).stream());
  }
}
