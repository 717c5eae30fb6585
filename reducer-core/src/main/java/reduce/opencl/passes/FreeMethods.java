package reduce.opencl.passes;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.opencl.edit.Rewrite;
import reduce.opencl.edit.Source;
import reduce.opencl.syntax.Declarations;
import reduce.opencl.syntax.FunctionDefinition;
import reduce.opencl.syntax.Keywords;
import reduce.opencl.syntax.Lexer;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;
import reduce.opencl.syntax.Splice;
import reduce.opencl.syntax.Token;

/** Moves a method out of its class. The fields that it uses become parameters, which calls pass. */
public final class FreeMethods implements Pass<Source, Rewrite> {
  private static final Set<String> FOR_METHODS = Keywords.words("const static virtual");

  @Override
  public Stream<Edit<Rewrite>> edits(Source source) {
    return source
        .functions()
        .filter(
            method ->
                method.node().parent().is(NodeKind.MEMBERS) && !method.symbol().hasHiddenUses())
        .flatMap(method -> free(method).stream());
  }

  private static Optional<Edit<Rewrite>> free(FunctionDefinition method) {
    Node record = method.node().parent().parent();
    List<Node> fields =
        Declarations.fields(record).stream()
            .filter(field -> field.symbol().orElseThrow().isUsedIn(method.node()))
            .toList();
    List<Splice> splices = new ArrayList<>(List.of(Splice.delete(method.node())));
    Node declaration = record.parent().parent();
    boolean isCalledInside = method.symbol().isUsedIn(record);
    splices.add(
        Splice.insert(
            isCalledInside ? declaration.from() : declaration.to(), function(method, fields)));
    for (Node use : method.symbol().uses()) {
      Optional<Node> call = FunctionDefinition.callOf(use);
      if (call.isEmpty()) {
        return Optional.empty();
      }
      splices.add(Splice.delete(use.from(), use.anchor()));
      for (Node field : fields) {
        List<Token> argument = new ArrayList<>(Lexer.fragment(","));
        argument.addAll(use.tokens().subList(0, use.anchor() - use.from()));
        argument.addAll(Lexer.fragment(field.text()));
        splices.add(Splice.insert(call.get().to() - 1, argument));
      }
    }
    return Optional.of(Rewrite.edit(method.node(), "", 0.2, splices));
  }

  private static List<Token> function(FunctionDefinition method, List<Node> fields) {
    CodeCopier copy = new CodeCopier();
    Stream.of(method.specifiers(), method.declarator())
        .flatMap(part -> Declarations.qualifiers(part, FOR_METHODS))
        .forEach(qualifier -> copy.replace(qualifier, List.of()));
    Node node = method.node();
    int closer = method.parameterList().to() - 1;
    List<Token> tokens = copy.of(node, node.from(), closer);
    for (Node field : fields) {
      tokens.addAll(Lexer.fragment(tokens.get(tokens.size() - 1).is("(") ? "" : ","));
      tokens.addAll(Declarations.specifiers(Declarations.owner(field)).tokens());
      Node declarator = Declarations.declarator(field);
      int end = declarator.child(NodeKind.INITIALIZER).map(Node::from).orElse(declarator.to());
      tokens.addAll(copy.of(node, declarator.from(), end));
    }
    tokens.addAll(copy.of(node, closer, node.to()));
    return tokens;
  }
}
