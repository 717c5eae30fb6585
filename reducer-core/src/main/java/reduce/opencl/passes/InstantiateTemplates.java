package reduce.opencl.passes;

import static java.util.function.Predicate.not;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.opencl.edit.Rewrite;
import reduce.opencl.edit.Source;
import reduce.opencl.syntax.Declarations;
import reduce.opencl.syntax.FunctionDefinition;
import reduce.opencl.syntax.Lexer;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;
import reduce.opencl.syntax.Splice;
import reduce.opencl.syntax.Symbol;
import reduce.opencl.syntax.Token;
import reduce.opencl.syntax.Type;

/**
 * Makes a template the plain function or record that one of its uses asks for. A specialisation
 * becomes the only definition.
 */
public final class InstantiateTemplates implements Pass<Source, Rewrite> {
  @Override
  public Stream<Edit<Rewrite>> edits(Source source) {
    return source.nodes(NodeKind.TEMPLATE_HEAD).flatMap(head -> instantiate(head).stream());
  }

  private static Optional<Edit<Rewrite>> instantiate(Node head) {
    Node declaration = head.parent();
    Optional<Symbol> template = Declarations.symbols(declaration).findFirst();
    if (template.isEmpty()) {
      return Optional.empty();
    }
    List<Splice> splices = new ArrayList<>(List.of(Splice.delete(head)));
    for (Node name : template.get().names()) {
      if (!declaration.contains(name)) {
        splices.add(Splice.delete(Declarations.owner(name)));
      }
    }
    Stream.concat(template.get().names().stream(), template.get().uses().stream())
        .flatMap(name -> name.children(NodeKind.TEMPLATE_ARGUMENTS))
        .forEach(arguments -> splices.add(Splice.delete(arguments)));
    Optional<Node> use =
        template.get().uses().stream().filter(not(declaration::contains)).findFirst();
    for (int i = 0; i < head.children().size(); i++) {
      Optional<Symbol> parameter = Declarations.symbol(head.child(i).last());
      List<Token> argument = argument(head, i, use);
      parameter.stream()
          .flatMap(symbol -> symbol.uses().stream())
          .forEach(place -> splices.add(Splice.replace(place, argument)));
    }
    return Optional.of(Rewrite.edit(head, "", 0.15, splices));
  }

  /** The argument that a use gives or implies, or else the default, or else the simplest. */
  private static List<Token> argument(Node head, int index, Optional<Node> use) {
    Node parameter = head.child(index);
    boolean isType = Declarations.baseType(parameter.child(0)).isEmpty();
    return use.flatMap(name -> name.child(NodeKind.TEMPLATE_ARGUMENTS))
        .flatMap(arguments -> arguments.children().stream().skip(index).findFirst())
        .or(() -> parameter.last().child(NodeKind.INITIALIZER).map(Node::last))
        .map(Node::tokens)
        .or(() -> use.flatMap(FunctionDefinition::callOf).flatMap(call -> deduce(parameter, call)))
        .orElse(Lexer.fragment(isType ? "int" : "1"));
  }

  private static Optional<List<Token>> deduce(Node templateParameter, Node call) {
    List<Node> parameters =
        templateParameter
            .parent()
            .parent()
            .children(NodeKind.DECLARATOR)
            .flatMap(declarator -> FunctionDefinition.parametersOf(declarator).stream())
            .toList();
    Optional<Symbol> wanted = Declarations.symbol(templateParameter.last());
    for (int i = 0; i < Math.min(parameters.size(), call.last().children().size()); i++) {
      if (Declarations.baseType(parameters.get(i).child(0)).flatMap(Node::symbol).equals(wanted)) {
        Type given = call.last().child(i).type().value();
        Type type = parameters.get(i).type().isAddress() ? given.target().value() : given;
        return type.declare("").map(Lexer::fragment);
      }
    }
    return Optional.empty();
  }
}
