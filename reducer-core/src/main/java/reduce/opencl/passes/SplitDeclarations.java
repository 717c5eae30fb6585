package reduce.opencl.passes;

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
import reduce.opencl.syntax.Token;

/** Gives each of a very long list of local variables a statement, which other passes can bisect. */
public final class SplitDeclarations implements Pass<Source, Rewrite> {
  /** The source grows by it, and people write shorter lists than this. */
  private static final int LEAST_VARIABLES = 64;

  @Override
  public Stream<Edit<Rewrite>> edits(Source source) {
    return source
        .nodes(NodeKind.DECLARATION)
        .filter(
            declaration ->
                declaration.parent().is(NodeKind.BLOCK)
                    && declaration.children().size() > LEAST_VARIABLES)
        .filter(declaration -> Declarations.specifiers(declaration).type().isArithmetic())
        .map(SplitDeclarations::split);
  }

  private static Edit<Rewrite> split(Node declaration) {
    List<Token> restart =
        new CodeBuilder().add(";").add(Declarations.specifiers(declaration)).tokens();
    List<Splice> splices =
        declaration
            .children(NodeKind.DECLARATOR)
            .skip(1)
            .map(declarator -> new Splice(declarator.from() - 1, declarator.from(), restart))
            .toList();
    return Rewrite.edit(declaration, "", 0.02, splices);
  }
}
