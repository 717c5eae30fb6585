package reduce.opencl.passes;

import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.opencl.edit.Rewrite;
import reduce.opencl.edit.Source;
import reduce.opencl.syntax.Declarations;
import reduce.opencl.syntax.Expressions;
import reduce.opencl.syntax.Lexer;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.Splice;
import reduce.opencl.syntax.Symbol;
import reduce.opencl.syntax.Type;

/**
 * A detour: makes a variable {@code volatile} or a function {@code noinline}, after which the code
 * that only hid it from the optimiser can go.
 */
public final class Pin implements Pass<Source, Rewrite> {
  private static final String NOINLINE = "__attribute__((noinline))";

  @Override
  public Stream<Edit<Rewrite>> edits(Source source) {
    Stream<Edit<Rewrite>> variables =
        source.symbols().stream()
            .filter(Pin::isWorthPinning)
            .map(
                variable ->
                    pin(variable.name(), "volatile", variable.uses().size() > 1 ? 0.3 : 0.4));
    Stream<Edit<Rewrite>> functions =
        source
            .functions()
            .filter(function -> function.symbol().isUsed() && !function.isKernel())
            .filter(function -> function.body().length() > Lexer.fragment(NOINLINE).size())
            .filter(function -> !function.specifiers().spelling().contains("noinline"))
            .map(function -> pin(function.name(), NOINLINE, 0.35));
    return Stream.concat(variables, functions);
  }

  /** A value that nothing changes can be a parameter, which hides it as well and is no detour. */
  private static boolean isWorthPinning(Symbol symbol) {
    Type type = symbol.type();
    return symbol.isVariable()
        && symbol.isLocal()
        && (type.isArithmetic() || type.is(Type.Shape.ARRAY) || type.is(Type.Shape.RECORD))
        && !Declarations.isDeclared(symbol.name(), "volatile")
        && (!type.isArithmetic()
            || symbol.uses().stream().map(Expressions::selection).anyMatch(Expressions::isTarget));
  }

  private static Edit<Rewrite> pin(Node name, String words, double risk) {
    Node specifiers = Declarations.specifiers(Declarations.owner(name));
    return Rewrite.edit(name, "", risk, Splice.insert(specifiers.from(), Lexer.fragment(words)));
  }
}
