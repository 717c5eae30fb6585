package reduce.text;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import reduce.engine.Language;
import reduce.engine.Pass;
import reduce.engine.Phase;
import reduce.engine.Size;

/** Any text at all, which shrinks by lines, brackets and tokens. */
public final class PlainText implements Language<Text, Cut> {
  /** The language has no settings. */
  public PlainText() {}

  @Override
  public Text parse(String text) {
    return Text.of(text);
  }

  @Override
  public String print(Text text) {
    return text.toString();
  }

  @Override
  public Size size(Text text) {
    return new Size(text.visibleTokens(), 0, print(text).length());
  }

  @Override
  public List<Phase<Text, Cut>> plan() {
    List<List<Pass<Text, Cut>>> tiers =
        List.of(
            List.of(new ShortenChains()),
            List.of(new DropLines()),
            List.of(new EmptyBrackets()),
            List.of(new DropMentions()),
            List.of(new DropListItems(), new UnwrapBrackets()),
            List.of(new DropTokens()));
    return List.of(new Phase<>(Phase.Goal.SHRINK, tiers), new Phase<>(Phase.Goal.MINIMISE, tiers));
  }

  @Override
  public Optional<Text> apply(Text text, List<Cut> cuts) {
    BitSet gone = new BitSet();
    cuts.forEach(cut -> cut.addTo(gone));
    return Optional.of(text.without(gone));
  }
}
