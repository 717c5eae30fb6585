package reduce.opencl.passes;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.opencl.edit.Rewrite;
import reduce.opencl.edit.Source;
import reduce.opencl.syntax.Declarations;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;
import reduce.opencl.syntax.Splice;
import reduce.opencl.syntax.Symbol;
import reduce.opencl.syntax.Token;

/**
 * Writes out what a typedef or alias stands for, and moves a record to the one place that names it.
 */
public final class InlineTypes implements Pass<Source, Rewrite> {
  private static final double RISK = 0.04;

  @Override
  public Stream<Edit<Rewrite>> edits(Source source) {
    return Stream.concat(
        source
            .symbols(Symbol.Role.TYPEDEF)
            .filter(Symbol::isUsed)
            .flatMap(InlineTypes::inlineAlias),
        source.symbols(Symbol.Role.TAG).flatMap(InlineTypes::inlineTag));
  }

  private static Stream<Edit<Rewrite>> inlineAlias(Symbol alias) {
    List<Edit<Rewrite>> edits = new ArrayList<>();
    for (Node name : alias.names()) {
      List<Token> meaning = meaning(name);
      boolean definesRecord = meaning.stream().anyMatch(token -> token.is("{"));
      if (!meaning.isEmpty() && (!definesRecord || alias.uses().size() == 1)) {
        List<Splice> splices = new ArrayList<>();
        splices.add(Splice.dropDeclarator(Declarations.declarator(name)));
        alias.uses().forEach(use -> splices.add(Splice.replace(use, meaning)));
        edits.add(Rewrite.edit(name, "", RISK, splices));
      }
    }
    return edits.stream();
  }

  /** Empty where the name cannot simply be replaced, as for an array. */
  private static List<Token> meaning(Node name) {
    Node declarator = Declarations.declarator(name);
    if (Declarations.isDeclared(name, "using")) {
      return Declarations.value(name).map(Node::tokens).orElse(List.of());
    }
    if (declarator.to() > name.to()) {
      return List.of();
    }
    return Stream.concat(
            Declarations.specifiers(declarator.parent()).tokens().stream(),
            declarator.tokens().stream().limit(declarator.length() - 1L))
        .filter(token -> !token.is("typedef"))
        .toList();
  }

  private static Stream<Edit<Rewrite>> inlineTag(Symbol tag) {
    Node name = tag.name();
    Node record = name.parent();
    Node declaration = Declarations.owner(name);
    if (!name.is(NodeKind.DECLARED) || tag.names().size() > 1 || tag.uses().size() > 1) {
      return Stream.empty();
    }
    if (tag.uses().isEmpty()) {
      return declaration.child(NodeKind.DECLARATOR).stream()
          .map(any -> Rewrite.edit(name, "nameless", RISK, Splice.delete(name)));
    }
    Node use = tag.uses().get(0);
    boolean isKeyworded = use.parent().kind() == record.kind();
    if (!isKeyworded
        || declaration.contains(use)
        || declaration.child(NodeKind.DECLARATOR).isPresent()) {
      return Stream.empty();
    }
    Splice move = Splice.replace(use.parent(), record.tokens());
    return Stream.of(Rewrite.edit(name, "", RISK, Splice.dropStatement(declaration), move));
  }
}
