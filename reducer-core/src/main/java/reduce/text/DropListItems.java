package reduce.text;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;

/** Deletes an item of a bracketed list with its comma, or a statement with its semicolon. */
final class DropListItems implements Pass<Text, Cut> {
  private static final double RISK = 0.5;

  @Override
  public Stream<Edit<Cut>> edits(Text text) {
    int[] ends = text.ends();
    List<Edit<Cut>> edits = new ArrayList<>();
    for (Span pair : text.brackets()) {
      int start = pair.from() + 1;
      int closer = pair.to() - 1;
      for (int i = start; i < closer; i = ends[i]) {
        if (text.spelling(i).equals(",") || text.spelling(i).equals(";")) {
          edits.add(text.edit(i, "", RISK, new Cut(new Span(start, i + 1))));
          start = i + 1;
        }
      }
      if (text.spelling(start - 1).equals(",")) {
        edits.add(text.edit(closer, "", RISK, new Cut(new Span(start - 1, closer))));
      }
    }
    return edits.stream();
  }
}
