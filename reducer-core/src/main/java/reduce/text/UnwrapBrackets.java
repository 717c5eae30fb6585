package reduce.text;

import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;

/** Deletes a pair of brackets, and keeps what it holds. */
final class UnwrapBrackets implements Pass<Text, Cut> {
  private static final double RISK = 0.7;

  @Override
  public Stream<Edit<Cut>> edits(Text text) {
    return text.brackets().stream().map(pair -> text.edit(pair.from(), "", RISK, ends(pair)));
  }

  private static Cut ends(Span pair) {
    return new Cut(Span.at(pair.from()), Span.at(pair.to() - 1));
  }
}
