package reduce.opencl.passes;

import static java.util.function.Predicate.not;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.opencl.edit.Rewrite;
import reduce.opencl.edit.Source;
import reduce.opencl.syntax.Declarations;
import reduce.opencl.syntax.Expressions;
import reduce.opencl.syntax.Kind;
import reduce.opencl.syntax.Node;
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
        source.nodes(Kind.ASSIGNMENT).flatMap(assignment -> inlineAssigned(assignment).stream());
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
        .filter(value -> value.kind().isExpression() && !value.is(Kind.LIST))
        .filter(value -> variable.uses().stream().noneMatch(declarator::contains))
        .map(
            value ->
                Rewrite.edit(
                    variable.name(),
                    "",
                    canStandFor(value, variable) ? 0.15 : 0.4,
                    substitute(variable.uses(), value, Splice.dropDeclarator(declarator))));
  }

  /** Forwards {@code x = value;} to the reads before the next write. */
  private static Optional<Edit<Rewrite>> inlineAssigned(Node assignment) {
    Node statement = assignment.parent();
    List<Node> reads =
        assignment.child(0).symbol().filter(Symbol::isVariable).stream()
            .flatMap(variable -> variable.uses().stream())
            .filter(use -> use.from() >= statement.to() && statement.parent().contains(use))
            .takeWhile(not(Expressions::isTarget))
            .toList();
    if (!statement.is(Kind.EVALUATION) || reads.isEmpty()) {
      return Optional.empty();
    }
    List<Splice> splices = substitute(reads, assignment.last(), Splice.dropStatement(statement));
    return Optional.of(Rewrite.edit(assignment, "", 0.4, splices));
  }

  private static List<Splice> substitute(List<Node> uses, Node value, Splice deletion) {
    return Stream.concat(
            Stream.of(deletion),
            uses.stream()
                .map(use -> Splice.replace(use, Precedence.fitted(value.tokens(), value, use))))
        .toList();
  }
}
