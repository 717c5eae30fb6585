package reduce.bench.passes;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Language;
import reduce.engine.Pass;
import reduce.engine.Phase;
import reduce.engine.Size;
import reduce.engine.SyntaxException;

/** A language without some of its passes, which remembers the passes behind each candidate. */
final class WatchedLanguage<D, C>
    implements Language<WatchedLanguage.Made<D>, WatchedLanguage.Change<C>> {
  record Made<D>(D document, Set<String> passes) {}

  record Change<C>(String pass, C change) {}

  private record Watched<D, C>(Pass<D, C> pass) implements Pass<Made<D>, Change<C>> {
    @Override
    public Stream<Edit<Change<C>>> edits(Made<D> made) {
      String name = name();
      return pass.edits(made.document())
          .map(
              edit ->
                  new Edit<>(
                      edit.node(), edit.variant(), edit.risk(), new Change<>(name, edit.change())));
    }

    @Override
    public String name() {
      return pass.name();
    }
  }

  private final Language<D, C> language;
  private final Set<String> leftOut;
  private final Map<String, Set<String>> passesByText = new HashMap<>();

  WatchedLanguage(Language<D, C> language, Set<String> leftOut) {
    this.language = language;
    this.leftOut = leftOut;
  }

  synchronized Set<String> passesBehind(String candidate) {
    return passesByText.get(candidate);
  }

  /** The names of all passes of the search, in its order. */
  Stream<String> passNames() {
    Stream<Pass<D, C>> planned =
        language.plan().stream().flatMap(phase -> phase.tiers().stream()).flatMap(List::stream);
    return Stream.concat(planned, language.detours().stream()).map(Pass::name).distinct();
  }

  @Override
  public Made<D> parse(String text) throws SyntaxException {
    return new Made<>(language.parse(text), Set.of());
  }

  @Override
  public synchronized String print(Made<D> made) {
    String text = language.print(made.document());
    passesByText.put(text, made.passes());
    return text;
  }

  @Override
  public Size size(Made<D> made) {
    return language.size(made.document());
  }

  @Override
  public List<Phase<Made<D>, Change<C>>> plan() {
    return language.plan().stream()
        .map(phase -> new Phase<>(phase.goal(), phase.tiers().stream().map(this::kept).toList()))
        .toList();
  }

  @Override
  public List<Pass<Made<D>, Change<C>>> detours() {
    return kept(language.detours());
  }

  private List<Pass<Made<D>, Change<C>>> kept(List<Pass<D, C>> passes) {
    return passes.stream()
        .filter(pass -> !leftOut.contains(pass.name()))
        .<Pass<Made<D>, Change<C>>>map(Watched::new)
        .toList();
  }

  @Override
  public Optional<Made<D>> apply(Made<D> made, List<Change<C>> changes) {
    Set<String> passes = changes.stream().map(Change::pass).collect(Collectors.toSet());
    return language
        .apply(made.document(), changes.stream().map(Change::change).toList())
        .map(document -> new Made<>(document, passes));
  }

  @Override
  public boolean staysSupported(Made<D> made, Made<D> candidate) {
    return language.staysSupported(made.document(), candidate.document());
  }
}
