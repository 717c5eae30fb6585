package reduce.text;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;

/** Deletes one token or bracket, or two that follow each other, such as an operator and operand. */
final class DropTokens implements Pass<Text, Cut> {
  private static final double RISK = 0.4;

  @Override
  public Stream<Edit<Cut>> edits(Text text) {
    int[] ends = text.ends();
    List<Edit<Cut>> edits = new ArrayList<>();
    for (int i = text.length() - 1; i >= 0; i--) {
      if (text.endsLine(i)) {
        continue;
      }
      int next = ends[i];
      edits.add(text.edit(i, "one", RISK, new Cut(new Span(i, next))));
      if (next < text.length() && !text.endsLine(next)) {
        edits.add(text.edit(i, "two", 1, new Cut(new Span(i, ends[next]))));
      }
    }
    return edits.stream();
  }
}
