package reduce.opencl.passes;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.Precedence;
import reduce.opencl.syntax.Splice;
import reduce.opencl.syntax.Symbol;
import reduce.opencl.syntax.Token;

/** Code that is about to be moved, with some of its names or parts replaced. */
final class CodeCopier {
  private final Map<Integer, Splice> replacements = new HashMap<>();

  void replace(Node node, List<Token> tokens) {
    replacements.put(node.from(), Splice.replace(node, tokens));
  }

  /** Puts an expression in the place of each use of a variable. */
  void substitute(Symbol variable, Node value) {
    variable.uses().forEach(use -> replace(use, Precedence.fitted(value.tokens(), value, use)));
  }

  void rename(Symbol symbol, String name) {
    Stream.concat(symbol.names().stream(), symbol.uses().stream())
        .map(node -> Splice.respell(node, name))
        .forEach(splice -> replacements.put(splice.from(), splice));
  }

  List<Token> of(Node node) {
    return of(node, node.from(), node.to());
  }

  /** The tokens between two positions of the source that a node belongs to. */
  List<Token> of(Node any, int from, int to) {
    List<Token> tokens = new ArrayList<>();
    int position = from;
    while (position < to) {
      Splice replacement = replacements.get(position);
      if (replacement == null) {
        tokens.add(any.token(position++));
      } else {
        tokens.addAll(replacement.tokens());
        position = replacement.to();
      }
    }
    return tokens;
  }
}
