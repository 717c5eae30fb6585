package reduce.origin;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.regex.Pattern;
import reduce.engine.Cache;
import reduce.engine.Language;
import reduce.engine.Oracle;
import reduce.engine.Shrinker;
import reduce.engine.Verdict;

/** Runs whole searches for the tests of tracers. */
public final class Traces {
  private Traces() {}

  /** What is left of a document whose text must keep a match of a regex. */
  public static <D> D keeping(String regex, Language<D, ?> language, D document)
      throws InterruptedException {
    Pattern trigger = Pattern.compile(regex);
    Oracle oracle =
        text -> trigger.matcher(text).find() ? new Verdict.SameFailure() : new Verdict.Passes();
    return new Shrinker(oracle, Cache.inMemory(), 1).shrink(language, document, answer -> {});
  }

  /** Each trail in one line, with the last names of its files. */
  public static List<String> shown(List<OriginTrace> trails) {
    return trails.stream()
        .map(trail -> trail.spots().stream().map(Traces::shown).collect(joining(", ")))
        .toList();
  }

  private static String shown(SourceLocation spot) {
    return "%s %s %s:%d"
        .formatted(spot.role(), spot.name(), spot.file().replaceAll(".*/", ""), spot.line());
  }
}
