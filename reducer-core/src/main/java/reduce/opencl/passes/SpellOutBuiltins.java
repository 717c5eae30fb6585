package reduce.opencl.passes;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.opencl.edit.Rewrite;
import reduce.opencl.edit.Source;
import reduce.opencl.syntax.Lexer;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;
import reduce.opencl.syntax.Precedence;
import reduce.opencl.syntax.Splice;
import reduce.opencl.syntax.Token;
import reduce.opencl.syntax.Type;

/** A detour: writes a builtin as what it does, which other edits can then take apart. */
public final class SpellOutBuiltins implements Pass<Source, Rewrite> {
  private static final double RISK = 0.6;

  /** Each digit stands for that argument. */
  private static final Map<String, String> MEANINGS =
      Map.of(
          "min", "0 < 1 ? 0 : 1",
          "max", "0 > 1 ? 0 : 1",
          "clamp", "0 < 1 ? 1 : 0 > 2 ? 2 : 0",
          "select", "2 ? 1 : 0",
          "abs", "0 < - 0 ? - 0 : 0",
          "mad", "0 * 1 + 2",
          "mad24", "0 * 1 + 2",
          "fma", "0 * 1 + 2",
          "mul24", "0 * 1");

  @Override
  public Stream<Edit<Rewrite>> edits(Source source) {
    return source
        .nodes(NodeKind.CALL)
        .filter(call -> call.child(0).is(NodeKind.NAME) && call.child(0).symbol().isEmpty())
        .flatMap(
            call ->
                arithmetic(call)
                    .or(() -> access(call))
                    .map(splices -> Rewrite.edit(call, "", RISK, splices))
                    .stream());
  }

  private static Optional<List<Splice>> arithmetic(Node call) {
    String meaning = MEANINGS.get(call.child(0).text());
    if (meaning == null) {
      return Optional.empty();
    }
    List<Node> arguments = call.last().children();
    CodeBuilder phrase = new CodeBuilder();
    for (Token token : Lexer.fragment(meaning)) {
      int argument = Character.digit(token.text().charAt(0), 10);
      if (argument >= arguments.size()) {
        return Optional.empty();
      } else if (argument < 0) {
        phrase.add(token.text());
      } else {
        phrase.operand(arguments.get(argument), Precedence.PREFIX);
      }
    }
    return Optional.of(List.of(phrase.inPlaceOf(call, Precedence.CONDITIONAL)));
  }

  private static Optional<List<Splice>> access(Node call) {
    return VectorAccess.of(call)
        .flatMap(
            access -> {
              Type scalar = access.pointer().type().target();
              return Type.named(scalar.name() + access.lanes())
                  .in(scalar.space())
                  .declare("*")
                  .filter(any -> scalar.is(Type.Shape.SCALAR))
                  .map(
                      type ->
                          access.through(
                              new CodeBuilder()
                                  .add("((" + type + ")")
                                  .operand(access.pointer(), Precedence.PREFIX)
                                  .add(")")));
            });
  }
}
