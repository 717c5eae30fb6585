package reduce.opencl.passes;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.opencl.edit.Rewrite;
import reduce.opencl.edit.Source;
import reduce.opencl.syntax.Declarations;
import reduce.opencl.syntax.Expressions;
import reduce.opencl.syntax.FunctionDefinition;
import reduce.opencl.syntax.Lexer;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;
import reduce.opencl.syntax.Splice;
import reduce.opencl.syntax.Symbol;
import reduce.opencl.syntax.Token;
import reduce.opencl.syntax.Type;

/**
 * A detour: makes an array or record that a function writes to start at zero, after which the
 * statements that filled it can go. A parameter becomes a local variable for that.
 */
public final class StartAtZero implements Pass<Source, Rewrite> {
  private static final double RISK = 0.25;

  @Override
  public Stream<Edit<Rewrite>> edits(Source source) {
    return source.symbols().stream()
        .filter(StartAtZero::isFilled)
        .flatMap(variable -> zero(variable.name()).stream());
  }

  private static boolean isFilled(Symbol symbol) {
    Type type = symbol.type();
    return symbol.isVariable()
        && symbol.isLocal()
        && type.space().isEmpty()
        && (type.is(Type.Shape.RECORD) || type.is(Type.Shape.ARRAY))
        && Declarations.value(symbol.name()).isEmpty()
        && symbol.uses().stream().map(Expressions::selection).anyMatch(Expressions::isWritten);
  }

  private static Optional<Edit<Rewrite>> zero(Node name) {
    Node owner = Declarations.owner(name);
    if (!owner.is(NodeKind.PARAMETER)) {
      return Optional.of(
          Rewrite.edit(
              name,
              "",
              RISK,
              Splice.insert(Declarations.declarator(name).to(), Lexer.fragment("= {0}"))));
    }
    List<Token> local = new CodeBuilder().add(owner).add("= {0};").tokens();
    return FunctionDefinition.around(name)
        .filter(FunctionDefinition::standsAlone)
        .map(
            function ->
                Rewrite.edit(
                    name,
                    "local",
                    RISK,
                    Splice.dropItem(owner),
                    Splice.insert(function.body().from() + 1, local)));
  }
}
