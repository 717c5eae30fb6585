package reduce.opencl.passes;

import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import reduce.chains.Chains;
import reduce.chains.TokenChains;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.opencl.edit.Rewrite;
import reduce.opencl.edit.Source;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.Splice;
import reduce.opencl.syntax.Token;

/** Deletes a link of a long chain of any kind: operands, casts, calls, branches or brackets. */
public final class ShortenChains implements Pass<Source, Rewrite> {
  @Override
  public Stream<Edit<Rewrite>> edits(Source source) {
    BitSet items = new BitSet();
    source.tree().walk().filter(ShortenChains::isItem).forEach(item -> items.set(item.from()));
    TokenChains chains = new TokenChains(source.tokens().stream().map(Token::text).toList());
    List<List<TokenChains.Range>> links =
        Stream.concat(chains.nested(), chains.flat(items::get)).toList();
    return links.stream()
        .map(
            link ->
                new Edit<>(
                    source.tokens().get(link.get(0).from()).id() + " " + link.size(),
                    "",
                    Chains.riskAmong(links.size()),
                    new Rewrite(
                        link.stream().map(part -> Splice.delete(part.from(), part.to())).toList(),
                        Rewrite.Repair.SWEEP)));
  }

  /** Other passes shorten lists. A chain of branches that is too deep to parse looks like one. */
  private static boolean isItem(Node node) {
    return switch (node.parent().kind()) {
      case LIST, ARGUMENTS, PARAMETERS, ENUM, DECLARATION -> true;
      default -> node.parent().kind().isSequence() && !node.token(node.from()).is("else");
    };
  }
}
