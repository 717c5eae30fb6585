package reduce.opencl.passes;

import java.util.Locale;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.opencl.edit.Rewrite;
import reduce.opencl.edit.Source;
import reduce.opencl.syntax.Constants;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;
import reduce.opencl.syntax.Splice;

/** Replaces integer arithmetic on literals and enumerators by its value. */
public final class FoldConstants implements Pass<Source, Rewrite> {
  @Override
  public Stream<Edit<Rewrite>> edits(Source source) {
    return source
        .expressions()
        .filter(node -> !node.is(NodeKind.LITERAL) && Constants.isConstant(node))
        .filter(node -> !Constants.isConstant(node.parent()) && Constants.value(node) >= 0)
        .map(node -> Rewrite.edit(node, "", 0.02, Splice.replace(node, literal(node))));
  }

  private static String literal(Node constant) {
    String digits = constant.spelling().contains("0x") ? "%#x" : "%d";
    String suffix = constant.type().name().startsWith("u") ? "u" : "";
    return String.format(Locale.ROOT, digits, Constants.value(constant)) + suffix;
  }
}
