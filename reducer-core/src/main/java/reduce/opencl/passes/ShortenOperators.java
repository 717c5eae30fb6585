package reduce.opencl.passes;

import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.opencl.edit.Rewrite;
import reduce.opencl.edit.Source;
import reduce.opencl.syntax.Keywords;
import reduce.opencl.syntax.Lexer;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;
import reduce.opencl.syntax.Precedence;
import reduce.opencl.syntax.Splice;

/** Writes {@code x == 0} as {@code !x}, {@code x = x * y} as {@code x *= y}, and steps. */
public final class ShortenOperators implements Pass<Source, Rewrite> {
  private static final Set<String> COMPOUND = Keywords.words("+ - * / % & | ^ << >>");

  @Override
  public Stream<Edit<Rewrite>> edits(Source source) {
    return source.expressions().flatMap(expression -> shorten(expression).stream());
  }

  private static Optional<Edit<Rewrite>> shorten(Node operation) {
    if (!operation.is(NodeKind.BINARY) && !operation.is(NodeKind.ASSIGNMENT)) {
      return Optional.empty();
    }
    Node left = operation.child(0);
    Node right = operation.last();
    return switch (operation.text() + " " + (right.is(NodeKind.LITERAL) ? right.text() : "")) {
      case "== 0", "<= 0", "< 1" -> prefix(operation, "!");
      case "+= 1" -> prefix(operation, "++");
      case "-= 1" -> prefix(operation, "--");
      case "= " ->
          right.is(NodeKind.BINARY)
                  && COMPOUND.contains(right.text())
                  && right.child(0).spelling().equals(left.spelling())
              ? Optional.of(
                  Rewrite.edit(
                      operation,
                      "",
                      0.05,
                      new Splice(
                          left.to(), right.last().from(), Lexer.fragment(right.text() + "="))))
              : Optional.empty();
      default -> Optional.empty();
    };
  }

  private static Optional<Edit<Rewrite>> prefix(Node operation, String operator) {
    CodeBuilder shorter =
        new CodeBuilder().add(operator).operand(operation.child(0), Precedence.PREFIX);
    return Optional.of(Rewrite.edit(operation, "", 0.1, shorter.inPlaceOf(operation)));
  }
}
