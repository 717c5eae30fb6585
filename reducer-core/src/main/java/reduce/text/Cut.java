package reduce.text;

import java.util.BitSet;
import java.util.List;

/** Tokens to delete from a {@link Text}. */
public final class Cut {
  private final List<Span> spans;

  Cut(List<Span> spans) {
    this.spans = spans;
  }

  Cut(Span... spans) {
    this(List.of(spans));
  }

  void addTo(BitSet positions) {
    spans.forEach(span -> positions.set(span.from(), span.to()));
  }
}
