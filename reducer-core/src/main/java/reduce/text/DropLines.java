package reduce.text;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;

/**
 * Deletes a line, and with it the lines of any bracket that it opens. Later lines go first, since
 * they tend to use the earlier ones.
 */
final class DropLines implements Pass<Text, Cut> {
  @Override
  public Stream<Edit<Cut>> edits(Text text) {
    List<Span> lines = text.lines();
    int[] blockEnds = blockEnds(text);
    List<Edit<Cut>> edits = new ArrayList<>();
    for (int i = lines.size() - 1; i >= 0; i--) {
      Span line = lines.get(i);
      Cut block = new Cut(new Span(line.from(), blockEnds[line.from()]));
      edits.add(text.edit(line.to() - 1, "", 1.0 / lines.size(), block));
    }
    return edits.stream();
  }

  /** For each position, the first line end after it that is outside the brackets opened since. */
  private static int[] blockEnds(Text text) {
    int[] ends = text.ends();
    for (int i = text.length() - 1; i >= 0; i--) {
      if (!text.endsLine(i) && ends[i] < text.length()) {
        ends[i] = ends[ends[i]];
      }
    }
    return ends;
  }
}
