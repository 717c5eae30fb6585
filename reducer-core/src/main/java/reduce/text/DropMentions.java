package reduce.text;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;

/**
 * Deletes every line that has a certain word, as when a definition and its uses need each other.
 */
final class DropMentions implements Pass<Text, Cut> {
  private static final double RISK = 0.7;

  @Override
  public Stream<Edit<Cut>> edits(Text text) {
    Map<String, List<Span>> mentions = new LinkedHashMap<>();
    for (Span line : text.lines()) {
      IntStream.range(line.from(), line.to())
          .filter(text::isWord)
          .mapToObj(text::spelling)
          .distinct()
          .forEach(word -> mentions.computeIfAbsent(word, first -> new ArrayList<>()).add(line));
    }
    return mentions.entrySet().stream()
        .filter(word -> word.getValue().size() > 1)
        .map(word -> new Edit<>(word.getKey(), "", RISK, new Cut(word.getValue())));
  }
}
