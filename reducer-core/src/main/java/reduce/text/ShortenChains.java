package reduce.text;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import reduce.chains.Chains;
import reduce.chains.TokenChains;
import reduce.engine.Edit;
import reduce.engine.Pass;

/** Deletes a level of deeply nested brackets, which the other passes would try one at a time. */
final class ShortenChains implements Pass<Text, Cut> {
  @Override
  public Stream<Edit<Cut>> edits(Text text) {
    List<List<Span>> links =
        new TokenChains(IntStream.range(0, text.length()).mapToObj(text::spelling).toList())
            .nested()
            .map(link -> link.stream().map(part -> new Span(part.from(), part.to())).toList())
            .toList();
    double risk = Chains.riskAmong(links.size());
    return links.stream().map(link -> text.edit(link.get(0).from(), "", risk, new Cut(link)));
  }
}
