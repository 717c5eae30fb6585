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
import reduce.opencl.syntax.Keywords;
import reduce.opencl.syntax.Lexer;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;
import reduce.opencl.syntax.Splice;
import reduce.opencl.syntax.Symbol;
import reduce.opencl.syntax.Token;
import reduce.opencl.syntax.Type;

/**
 * Replaces a record that has one field by that field's type, and an array or pointer by what it
 * holds. The uses lose their {@code .field}, {@code [index]} or {@code *}. A short array can also
 * become a vector, which is indexed in the same way.
 */
public final class UnwrapTypes implements Pass<Source, Rewrite> {
  @Override
  public Stream<Edit<Rewrite>> edits(Source source) {
    return Stream.concat(
        source.nodes(NodeKind.RECORD).flatMap(record -> unwrapRecord(record).stream()),
        source.symbols().stream()
            .filter(symbol -> symbol.isVariable() || symbol.is(Symbol.Role.FIELD))
            .flatMap(
                symbol ->
                    Stream.concat(unwrapAddress(symbol).stream(), asVector(symbol).stream())));
  }

  private static Optional<Edit<Rewrite>> unwrapRecord(Node record) {
    List<Node> fields = Declarations.fields(record);
    if (fields.size() != 1 || record.last().children().size() != 1) {
      return Optional.empty();
    }
    Node field = fields.get(0);
    Node declarator = Declarations.declarator(field);
    List<Token> type = new ArrayList<>(Declarations.specifiers(declarator.parent()).tokens());
    type.addAll(declarator.tokens().subList(0, field.from() - declarator.from()));
    List<Splice> splices = new ArrayList<>();
    Node declaration = record.parent().parent();
    splices.add(
        declaration.child(NodeKind.DECLARATOR).isPresent()
            ? Splice.replace(record, type)
            : Splice.dropStatement(declaration));
    record
        .children(NodeKind.DECLARED)
        .flatMap(tag -> tag.symbol().orElseThrow().uses().stream())
        .forEach(
            use ->
                splices.add(
                    Splice.replace(use.parent().is(NodeKind.RECORD) ? use.parent() : use, type)));
    for (Node use : field.symbol().orElseThrow().uses()) {
      if (use.is(NodeKind.MEMBER)) {
        boolean isArrow = use.token(use.child(0).to()).is("->");
        splices.add(new Splice(use.child(0).to(), use.to(), Lexer.fragment(isArrow ? "[0]" : "")));
      }
    }
    return declarator.to() > field.to()
        ? Optional.empty()
        : Optional.of(Rewrite.edit(record, "", 0.3, splices));
  }

  private static Optional<Edit<Rewrite>> unwrapAddress(Symbol symbol) {
    Node declarator = symbol.name().parent();
    Optional<Node> layer =
        declarator.child(NodeKind.DIMENSION).or(() -> declarator.child(NodeKind.POINTER));
    if (layer.isEmpty()) {
      return Optional.empty();
    }
    List<Splice> splices = new ArrayList<>(List.of(Splice.delete(layer.get())));
    if (layer.get().is(NodeKind.POINTER)) {
      Declarations.specifiers(Declarations.owner(symbol.name()))
          .children(NodeKind.QUALIFIER)
          .filter(qualifier -> Keywords.isAddressSpace(qualifier.text()))
          .forEach(qualifier -> splices.add(Splice.delete(qualifier)));
    }
    symbol.uses().forEach(use -> splices.addAll(withoutAccess(use)));
    return Optional.of(Rewrite.edit(symbol.name(), "", 0.5, splices));
  }

  private static Optional<Edit<Rewrite>> asVector(Symbol array) {
    Node owner = Declarations.owner(array.name());
    return array
        .name()
        .parent()
        .child(NodeKind.DIMENSION)
        .filter(dimension -> !Declarations.hasSeveralDeclarators(owner))
        .flatMap(
            dimension -> {
              String vector =
                  array.type().target().name()
                      + dimension.child(NodeKind.LITERAL).map(Node::text).orElse("");
              return Declarations.baseType(Declarations.specifiers(owner))
                  .filter(
                      any ->
                          array.type().target().is(Type.Shape.SCALAR) && Keywords.isVector(vector))
                  .map(
                      scalar ->
                          Rewrite.edit(
                              array.name(),
                              "vector",
                              0.6,
                              Splice.replace(scalar, vector),
                              Splice.delete(dimension)));
            });
  }

  private static List<Splice> withoutAccess(Node use) {
    Node access = use.parent();
    if (access.is(NodeKind.PREFIX, "*") || (access.is(NodeKind.INDEX) && use.isFirst())) {
      return Splice.hoist(use, access);
    }
    return access.is(NodeKind.MEMBER)
        ? List.of(new Splice(use.to(), use.to() + 1, Lexer.fragment(".")))
        : List.of(Splice.insert(use.from(), Lexer.fragment("&")));
  }
}
