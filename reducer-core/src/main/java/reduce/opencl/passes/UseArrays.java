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
import reduce.opencl.syntax.Lexer;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;
import reduce.opencl.syntax.Splice;
import reduce.opencl.syntax.Token;
import reduce.opencl.syntax.Type;

/** Replaces a nameless record by an array: the one that it holds, or one of its like fields. */
public final class UseArrays implements Pass<Source, Rewrite> {
  @Override
  public Stream<Edit<Rewrite>> edits(Source source) {
    return source.nodes(NodeKind.RECORD).flatMap(record -> asArray(record).stream());
  }

  private static Optional<Edit<Rewrite>> asArray(Node record) {
    Node declaration = record.parent().parent();
    Node declarator = declaration.last();
    List<Node> fields = Declarations.fields(record);
    if (fields.isEmpty()
        || record.child(NodeKind.DECLARED).isPresent()
        || !declaration.is(NodeKind.DECLARATION)
        || declaration.children().size() != 2
        || !declarator.type().is(Type.Shape.RECORD)) {
      return Optional.empty();
    }
    Node first = fields.get(0);
    boolean holdsArray = fields.size() == 1 && first.type().is(Type.Shape.ARRAY);
    boolean areAlike =
        fields.size() > 1
            && first.type().isArithmetic()
            && fields.stream().allMatch(field -> field.type().equals(first.type()));
    if (!holdsArray && !areAlike) {
      return Optional.empty();
    }
    CodeBuilder dimensions = new CodeBuilder().add(areAlike ? "[" + fields.size() + "]" : "");
    first.parent().children(NodeKind.DIMENSION).forEach(dimensions::add);
    List<Splice> splices = new ArrayList<>();
    splices.add(
        new CodeBuilder()
            .add(Declarations.specifiers(Declarations.owner(first)))
            .inPlaceOf(record));
    Declarations.name(declarator)
        .ifPresent(name -> splices.add(Splice.insert(name.to(), dimensions.tokens())));
    for (int i = 0; i < fields.size(); i++) {
      List<Token> index = Lexer.fragment(areAlike ? "[" + i + "]" : "");
      fields.get(i).symbol().orElseThrow().uses().stream()
          .filter(use -> use.is(NodeKind.MEMBER))
          .forEach(use -> splices.add(new Splice(use.child(0).to(), use.to(), index)));
    }
    return Optional.of(Rewrite.edit(record, "", 0.4, splices));
  }
}
