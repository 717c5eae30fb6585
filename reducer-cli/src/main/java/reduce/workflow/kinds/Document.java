package reduce.workflow.kinds;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import reduce.engine.Answer;
import reduce.engine.EntryPoint;
import reduce.engine.Language;
import reduce.engine.Oracle;
import reduce.engine.Shrinker;
import reduce.engine.SyntaxException;
import reduce.engine.support.TriggerRemoval;
import reduce.workflow.request.Sizes;

/** A parsed input, with the language that shrinks it and the text that it prints as. */
public record Document<D>(Language<D, ?> language, D value, String text) {
  public static <D> Document<D> of(Language<D, ?> language, D value) {
    return new Document<>(language, value, language.print(value));
  }

  public static <D> Document<D> parse(Language<D, ?> language, String text) throws SyntaxException {
    return of(language, language.parse(text));
  }

  /** Reads text in a language that takes any. */
  public static <D> Document<D> tolerant(Language<D, ?> language, String text) {
    try {
      return parse(language, text);
    } catch (SyntaxException e) {
      throw new IllegalStateException("a tolerant language refused its input", e);
    }
  }

  /** The document of an edited text, unless that is one which a compiler need not accept. */
  public Optional<Document<D>> edited(String other) throws SyntaxException {
    return Optional.of(parse(language, other))
        .filter(edited -> language.staysSupported(value, edited.value()));
  }

  public Sizes sizes() {
    return Sizes.of(text, language.size(value).tokens());
  }

  /**
   * A document's text with some code in the place of other code.
   *
   * @param risk the expected chance that the change loses the failure
   */
  public record Variant(String from, String to, double risk, String text) {}

  /** Its variations, from the one that should tell most. Each is made when it is asked for. */
  public Stream<Variant> variants() {
    return variants(language);
  }

  private <C> Stream<Variant> variants(Language<D, C> own) {
    Set<String> texts = new HashSet<>(Set.of(text));
    return own.variations().stream()
        .flatMap(pass -> pass.edits(value))
        .sorted(Comparator.comparingDouble(edit -> -edit.risk()))
        .toList()
        .stream()
        .map(
            edit ->
                own.apply(value, List.of(edit.change()))
                    .filter(varied -> own.staysSupported(value, varied))
                    .map(
                        varied ->
                            new Variant(
                                edit.node(),
                                edit.variant(),
                                edit.risk(),
                                own.printVariation(value, varied))))
        .filter(variant -> variant.isPresent() && texts.add(variant.get().text()))
        .map(Optional::orElseThrow);
  }

  public List<EntryPoint> entryPoints() {
    return language.entryPoints(value);
  }

  /** The document with only some of its entry points. */
  public Optional<Document<D>> keeping(Set<String> entryPoints) {
    return language.keeping(value, entryPoints).map(kept -> of(language, kept));
  }

  /** Its versions that lack the failure, the one that keeps most code first. */
  public List<TriggerRemoval.Version<Document<?>>> withoutTrigger(Oracle oracle)
      throws InterruptedException {
    return TriggerRemoval.versionsOf(language, value, oracle).stream()
        .map(
            version ->
                new TriggerRemoval.Version<Document<?>>(
                    of(language, version.document()), version.verdict()))
        .toList();
  }

  /** What a search makes of it, for as long as the observer says to go on. */
  public Document<D> shrunk(Shrinker shrinker, Predicate<Answer> observer)
      throws InterruptedException {
    D result = shrinker.shrinkWhile(language, value, observer);
    return result == value ? this : of(language, result);
  }
}
