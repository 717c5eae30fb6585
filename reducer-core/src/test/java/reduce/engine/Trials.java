package reduce.engine;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Seeded random edits of a document, from every pass. {@code -Dseed=N} draws others. */
public final class Trials<D, C> {
  private static final long SEED = Long.getLong("seed", 1);

  private final Random random = new Random(SEED);
  private final Language<D, C> language;
  private final D document;

  public Trials(Language<D, C> language, String text) throws SyntaxException {
    this.language = language;
    this.document = language.parse(text);
  }

  /** The texts that some edits of each pass give alone, each with the name of its edit. */
  public Map<String, String> ofSingleEdits(int perPass) {
    List<Phase<D, C>> phases = new ArrayList<>(language.plan());
    phases.add(new Phase<>(Phase.Goal.NORMALISE, List.of(language.detours())));
    List<List<ListedEdit<C>>> passes = optionsByPass(phases);
    return candidates(passes.stream().flatMap(pass -> some(pass, perPass).stream()).map(List::of));
  }

  /** The texts that batches of edits give, each with the names of its edits. */
  public Map<String, String> ofBatches(int count, int largest) {
    // Edits that normalise are not repaired, and the search never mixes them with others.
    List<List<ListedEdit<C>>> passes =
        optionsByPass(
            language.plan().stream()
                .filter(phase -> phase.goal() != Phase.Goal.NORMALISE)
                .toList());
    return candidates(
        Stream.generate(() -> batch(passes, 1 + random.nextInt(largest))).limit(count));
  }

  /** What the search leaves of the document. */
  public String search(Predicate<String> fails, int jobs) throws InterruptedException {
    Oracle oracle = text -> fails.test(text) ? new Verdict.SameFailure() : new Verdict.Passes();
    Shrinker shrinker = new Shrinker(oracle, Cache.inMemory(), jobs);
    return language.print(shrinker.shrink(language, document, answer -> {}));
  }

  /** Holds for two texts in three, with no pattern, and so leads a search to unusual documents. */
  public static boolean byChance(String text) {
    return new Random(SEED ^ text.hashCode()).nextInt(3) > 0;
  }

  private List<List<ListedEdit<C>>> optionsByPass(List<Phase<D, C>> phases) {
    return phases.stream()
        .flatMap(phase -> phase.tiers().stream())
        .flatMap(List::stream)
        .distinct()
        .map(pass -> pass.edits(document).map(edit -> new ListedEdit<>(pass.name(), edit)).toList())
        .toList();
  }

  private List<ListedEdit<C>> batch(List<List<ListedEdit<C>>> options, int size) {
    List<ListedEdit<C>> oneOfEach = options.stream().flatMap(all -> some(all, 1).stream()).toList();
    Set<String> nodes = new HashSet<>();
    return some(oneOfEach, size).stream()
        .filter(option -> nodes.add(option.edit().node()))
        .toList();
  }

  private Map<String, String> candidates(Stream<List<ListedEdit<C>>> batches) {
    Map<String, String> candidates = new LinkedHashMap<>();
    batches.forEach(
        batch ->
            language
                .apply(document, batch.stream().map(option -> option.edit().change()).toList())
                .filter(result -> language.staysSupported(document, result))
                .ifPresent(result -> candidates.put(language.print(result), names(batch))));
    return candidates;
  }

  private String names(List<ListedEdit<C>> batch) {
    return batch.stream()
        .map(
            option ->
                String.join(" ", option.pass(), option.edit().node(), option.edit().variant()))
        .collect(joining("; "));
  }

  private <T> List<T> some(List<T> all, int count) {
    List<T> shuffled = new ArrayList<>(all);
    Collections.shuffle(shuffled, random);
    return shuffled.subList(0, Math.min(count, shuffled.size()));
  }
}
