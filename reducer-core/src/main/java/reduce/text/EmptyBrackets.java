package reduce.text;

import java.util.List;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;

/** Deletes what a pair of brackets holds. */
final class EmptyBrackets implements Pass<Text, Cut> {
  @Override
  public Stream<Edit<Cut>> edits(Text text) {
    List<Span> pairs = text.brackets().stream().filter(pair -> pair.length() > 2).toList();
    return pairs.stream().map(pair -> text.edit(pair.from(), "", 1.0 / pairs.size(), inside(pair)));
  }

  private static Cut inside(Span pair) {
    return new Cut(new Span(pair.from() + 1, pair.to() - 1));
  }
}
