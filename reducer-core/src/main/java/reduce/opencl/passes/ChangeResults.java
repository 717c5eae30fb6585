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
import reduce.opencl.syntax.Expressions;
import reduce.opencl.syntax.FunctionDefinition;
import reduce.opencl.syntax.Keywords;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;
import reduce.opencl.syntax.Splice;
import reduce.opencl.syntax.Symbol;
import reduce.opencl.syntax.Type;

/** Makes a function whose result nobody takes return nothing. */
public final class ChangeResults implements Pass<Source, Rewrite> {
  @Override
  public Stream<Edit<Rewrite>> edits(Source source) {
    return source.symbols(Symbol.Role.FUNCTION).flatMap(function -> toVoid(function).stream());
  }

  private static Optional<Edit<Rewrite>> toVoid(Symbol function) {
    boolean isTaken =
        function.uses().stream()
            .anyMatch(
                use -> FunctionDefinition.callOf(use).filter(Expressions::isDiscarded).isEmpty());
    if (isTaken || function.hasHiddenUses() || function.type().target().is(Type.Shape.VOID)) {
      return Optional.empty();
    }
    List<Splice> splices = new ArrayList<>();
    for (Node name : function.names()) {
      splices.addAll(retype(name, "void"));
      if (Declarations.owner(name).is(NodeKind.FUNCTION)) {
        for (Node statement : new FunctionDefinition(Declarations.owner(name)).returns()) {
          splices.add(
              Expressions.isPure(statement)
                  ? Splice.dropStatement(statement)
                  : Splice.delete(statement.from(), statement.from() + 1));
        }
      }
    }
    return Optional.of(Rewrite.edit(function.name(), "void", 0.35, splices));
  }

  /** Gives a declaration of a function another result type. */
  static List<Splice> retype(Node name, String result) {
    Node specifiers = Declarations.specifiers(Declarations.owner(name));
    List<Splice> splices = new ArrayList<>();
    Declarations.baseType(specifiers).ifPresent(type -> splices.add(Splice.replace(type, result)));
    specifiers
        .children(NodeKind.QUALIFIER)
        .filter(qualifier -> Keywords.isAddressSpace(qualifier.text()))
        .forEach(qualifier -> splices.add(Splice.delete(qualifier)));
    splices.add(Splice.delete(name.parent().from(), name.from()));
    return splices;
  }
}
