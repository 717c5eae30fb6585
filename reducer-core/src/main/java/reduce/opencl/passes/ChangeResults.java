package reduce.opencl.passes;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.opencl.edit.Rewrite;
import reduce.opencl.edit.Source;
import reduce.opencl.syntax.Declarations;
import reduce.opencl.syntax.Definition;
import reduce.opencl.syntax.Expressions;
import reduce.opencl.syntax.Keywords;
import reduce.opencl.syntax.Kind;
import reduce.opencl.syntax.Lexer;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.Splice;
import reduce.opencl.syntax.Symbol;
import reduce.opencl.syntax.Type;

/**
 * Makes a function whose result nobody takes return nothing. The other way round, one that ends by
 * storing a value returns it instead, which keeps it alive with less to declare.
 */
public final class ChangeResults implements Pass<Source, Rewrite> {
  @Override
  public Stream<Edit<Rewrite>> edits(Source source) {
    return Stream.concat(
        source.symbols(Symbol.Role.FUNCTION).flatMap(function -> toVoid(function).stream()),
        source.functions().flatMap(function -> returnStored(function).stream()));
  }

  private static Optional<Edit<Rewrite>> toVoid(Symbol function) {
    boolean isTaken =
        function.uses().stream()
            .anyMatch(use -> Definition.callOf(use).filter(Expressions::isDiscarded).isEmpty());
    if (isTaken || function.hasHiddenUses() || function.type().target().is(Type.Shape.VOID)) {
      return Optional.empty();
    }
    List<Splice> splices = new ArrayList<>();
    for (Node name : function.names()) {
      splices.addAll(retype(name, "void"));
      if (Declarations.owner(name).is(Kind.FUNCTION)) {
        for (Node statement : new Definition(Declarations.owner(name)).returns()) {
          splices.add(
              Expressions.isPure(statement)
                  ? Splice.dropStatement(statement)
                  : Splice.delete(statement.from(), statement.from() + 1));
        }
      }
    }
    return Optional.of(Rewrite.edit(function.name(), "void", 0.35, splices));
  }

  private static Optional<Edit<Rewrite>> returnStored(Definition function) {
    if (!function.standsAlone() || function.isKernel() || function.body().children().isEmpty()) {
      return Optional.empty();
    }
    Node statement = function.body().last();
    Optional<Node> kept =
        statement.is(Kind.EVALUATION) ? keptAlive(statement.last()) : Optional.empty();
    if (kept.isEmpty()) {
      return Optional.empty();
    }
    Node value = kept.get();
    Type type = value.type().isKnown() ? value.type() : statement.last().type();
    return type.value()
        .declare("")
        .map(
            result -> {
              List<Splice> splices = new ArrayList<>(retype(function.name(), result));
              splices.add(new Splice(statement.from(), value.from(), Lexer.fragment("return")));
              splices.add(Splice.delete(value.to(), statement.to() - 1));
              return Rewrite.edit(function.name(), "return", 0.3, splices);
            });
  }

  /** The value that an expression stores, or hands to one of the source's functions. */
  private static Optional<Node> keptAlive(Node effect) {
    if (effect.is(Kind.CALL) && effect.child(0).symbol().isPresent()) {
      return effect.last().children().stream().findFirst();
    }
    return effect.is(Kind.ASSIGNMENT) ? Optional.of(effect.last()) : Optional.empty();
  }

  private static List<Splice> retype(Node name, String result) {
    Node specifiers = Declarations.specifiers(Declarations.owner(name));
    List<Splice> splices = new ArrayList<>();
    Declarations.baseType(specifiers).ifPresent(type -> splices.add(Splice.replace(type, result)));
    specifiers
        .children(Kind.QUALIFIER)
        .filter(qualifier -> Keywords.isAddressSpace(qualifier.text()))
        .forEach(qualifier -> splices.add(Splice.delete(qualifier)));
    splices.add(Splice.delete(name.parent().from(), name.from()));
    return splices;
  }
}
