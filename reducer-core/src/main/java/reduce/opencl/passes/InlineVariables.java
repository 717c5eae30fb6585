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
import reduce.opencl.syntax.Declarations;
import reduce.opencl.syntax.Expressions;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;
import reduce.opencl.syntax.Precedence;
import reduce.opencl.syntax.Splice;
import reduce.opencl.syntax.Symbol;

/** Puts a variable's value in the place of its uses. */
public final class InlineVariables implements Pass<Source, Rewrite> {
  @Override
  public Stream<Edit<Rewrite>> edits(Source source) {
    Stream<Edit<Rewrite>> initialised =
        source
            .symbols(Symbol.Role.VARIABLE)
            .filter(Symbol::isUsed)
            .flatMap(variable -> inlineInitial(variable).stream());
    Stream<Edit<Rewrite>> assigned =
        source
            .nodes(NodeKind.ASSIGNMENT)
            .flatMap(assignment -> inlineAssigned(assignment).stream());
    return Stream.concat(initialised, assigned);
  }

  /**
   * Whether a value of the same type is short, or needed once, and nothing writes to the variable.
   */
  static boolean canStandFor(Node value, Symbol variable) {
    return variable.type().value().resembles(value.type().value())
        && variable.uses().stream().noneMatch(Expressions::isTarget)
        && (value.length() == 1 || variable.uses().size() == 1);
  }

  private static Optional<Edit<Rewrite>> inlineInitial(Symbol variable) {
    Node declarator = Declarations.declarator(variable.name());
    return Declarations.value(variable.name())
        .filter(value -> value.kind().isExpression() && !value.is(NodeKind.LIST))
        .filter(value -> !variable.isUsedIn(declarator))
        .map(
            value ->
                Rewrite.edit(
                    variable.name(),
                    "",
                    canStandFor(value, variable) ? 0.15 : 0.4,
                    substitute(variable.uses(), value, Splice.dropDeclarator(declarator))));
  }

  /** Forwards {@code x = value;} or {@code x += value;} to the reads before the next write. */
  private static Optional<Edit<Rewrite>> inlineAssigned(Node assignment) {
    Node statement = assignment.parent();
    List<Node> reads =
        assignment.child(0).symbol().filter(Symbol::isVariable).stream()
            .flatMap(
                variable -> variable.usesBetween(statement.to(), statement.parent().to()).stream())
            .takeWhile(not(Expressions::isTarget))
            .toList();
    if (!statement.is(NodeKind.EVALUATION) || reads.isEmpty()) {
      return Optional.empty();
    }
    List<Splice> splices = new ArrayList<>(List.of(Splice.dropStatement(statement)));
    reads.forEach(read -> splices.add(forward(assignment, read)));
    return Optional.of(Rewrite.edit(assignment, "", 0.4, splices));
  }

  private static Splice forward(Node assignment, Node read) {
    String operator = assignment.text().substring(0, assignment.text().length() - 1);
    return operator.isEmpty()
        ? copy(assignment.last(), read)
        : new CodeBuilder()
            .add(read)
            .add(operator)
            .operand(assignment.last(), operator)
            .inPlaceOf(read, Precedence.ofOperator(operator));
  }

  private static List<Splice> substitute(List<Node> uses, Node value, Splice deletion) {
    return Stream.concat(Stream.of(deletion), uses.stream().map(use -> copy(value, use))).toList();
  }

  private static Splice copy(Node value, Node use) {
    return new CodeBuilder().add(value).inPlaceOf(use, Precedence.of(value));
  }
}
